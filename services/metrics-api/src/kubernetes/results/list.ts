import { HttpError } from "@picket/service";
import { wholeNumber } from "../../json-routes.ts";
import type { MetricsApiRequest } from "../apis/api-group.ts";
import type { ReadEntry, ResultReplies } from "./replies.ts";
import type { ListPlace, ResultSelection } from "./selection.ts";
import { listVersionOf, takeSnapshot } from "./snapshot.ts";

/** kubectl can watch from a list only if all of its pages have one version. */
interface Continuation extends ListPlace {
  readonly resourceVersion: string;
}

/** One page. Each shows the state of its own moment, and any replica can give the next. */
export async function listResults(
  selection: ResultSelection,
  replies: ResultReplies,
  { query, signal }: MetricsApiRequest,
): Promise<object> {
  const limit = wholeNumber(query, "limit") || Number.POSITIVE_INFINITY;
  const after = parseContinue(query.get("continue"));
  const resourceVersion = after?.resourceVersion ?? listVersionOf(await takeSnapshot(selection, signal));
  const selected = await selection.take(limit + 1, signal, after);
  const hasMore = selected.splice(limit).length > 0;
  const last = hasMore ? selected.at(-1) : undefined;
  const next =
    last && formatContinue({ resourceVersion, namespace: last.tenant.namespace, sortKey: last.entry.sortKey });
  function* page(): Generator<ReadEntry> {
    for (const one of selected) {
      const object = selection.read(one);
      if (object) yield [one.entry, object];
    }
  }
  return replies.list({ resourceVersion, continue: next }, page());
}

function formatContinue({ resourceVersion, namespace, sortKey }: Continuation): string {
  return Buffer.from(`${resourceVersion}/${namespace}/${sortKey}`).toString("base64url");
}

function parseContinue(token: string | null): Continuation | undefined {
  if (!token) return undefined;
  const text = Buffer.from(token, "base64url").toString();
  const [, resourceVersion, namespace = "", sortKey = ""] = /^(\d+)\/([^/]+)\/(.+)$/s.exec(text) ?? [];
  if (!resourceVersion) throw new HttpError(400, "continue is not the token of an earlier page; list again without it");
  return { resourceVersion, namespace, sortKey };
}
