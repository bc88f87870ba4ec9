import { crc32 } from "node:zlib";
import { keyOf } from "@picket/kube";
import type { ReadEntry } from "./replies.ts";
import { versionOf } from "./resource.ts";
import type { ResultSelection } from "./selection.ts";

// No log of changes is kept, and a watch may reach another replica than its list did. So a list's resourceVersion is a
// digest of what it selected: one part for the objects' names, and one for their content.

/** A watch reads all that it selects again and again. */
export const MAX_WATCHED = 2000;
const DIGEST_LENGTH = 10;

/** By namespace and name. */
export type ResultSnapshot = ReadonlyMap<string, { readonly read: ReadEntry; readonly version: number }>;

/** It is undefined if the selection is too large to be watched. */
export async function takeSnapshot(
  selection: ResultSelection,
  signal: AbortSignal,
): Promise<ResultSnapshot | undefined> {
  const selected = await selection.take(MAX_WATCHED + 1, signal);
  if (selected.length > MAX_WATCHED) return undefined;
  const snapshot = new Map<string, { read: ReadEntry; version: number }>();
  for (const one of selected) {
    const object = selection.read(one);
    if (object) snapshot.set(keyOf(object.metadata), { read: [one.entry, object], version: versionOf(object) });
  }
  return snapshot;
}

/** Clients take it for a number, so it has only digits, and no leading zero. */
export function listVersionOf(snapshot: ResultSnapshot | undefined): string {
  if (!snapshot) return "1";
  const names = [...snapshot.keys()].join();
  const content = [...snapshot.values()].map(({ version }) => version).join();
  return `1${[names, content].map((text) => `${crc32(text)}`.padStart(DIGEST_LENGTH, "0")).join("")}`;
}

export function hasSameNames(a: string, b: string): boolean {
  return a.length === b.length && a.slice(0, -DIGEST_LENGTH) === b.slice(0, -DIGEST_LENGTH);
}
