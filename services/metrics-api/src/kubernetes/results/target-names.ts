import { crc32 } from "node:zlib";
import { groupBy } from "@picket/api";
import type { TrackedTarget } from "../../probes/target.ts";

// These lengths keep a name within the 63 characters of a DNS label.
const PROBE_LENGTH = 20;
const TARGET_LENGTH = 26;
const HASH_LENGTH = 5;
// These parts of an address would only take the room of its path.
const SCHEME_AND_LOGIN = /^[a-z][a-z\d+.-]*:\/\/(?:[^/@]*@)?/i;
const QUERY = /[?#].*/s;
const CLUSTER_DOMAIN = /\.svc\b[^:/]*/;

/**
 * Names the rows of one namespace, as in `web-shop-example-cart-1k3f9`. A name follows from what a target's history goes
 * by, so it outlasts edits of labels, interval and module. Only rows that would share a name get their ids' hashes too.
 */
export function nameTargets(rows: readonly TrackedTarget[]): [name: string, target: TrackedTarget][] {
  return [...groupBy(rows, plainNameOf)].flatMap(([name, alike]) =>
    alike.map((row): [string, TrackedTarget] => [
      alike.length > 1 ? `${name}-${crc32(row.id).toString(36)}` : name,
      row,
    ]),
  );
}

function plainNameOf({ check, fault, historyKey }: TrackedTarget): string {
  const address = check.task.target.replace(SCHEME_AND_LOGIN, "").replace(QUERY, "").replace(CLUSTER_DOMAIN, "");
  const hash = crc32(historyKey).toString(36).padStart(HASH_LENGTH, "0").slice(-HASH_LENGTH);
  const parts = [slugOf(check.owner.name, PROBE_LENGTH), slugOf(fault?.reason ?? address, TARGET_LENGTH), hash];
  return parts.filter(Boolean).join("-");
}

function slugOf(text: string, length: number): string {
  const words =
    text
      .slice(0, 4 * length)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return words.join("-").slice(0, length).replace(/-$/, "");
}
