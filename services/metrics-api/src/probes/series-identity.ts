import { crc32 } from "node:zlib";

// To Prometheus, two series of one name are the same if their labels are, in any order and less the empty ones.

const LABEL = /(?<=^|[{,])\w+="[^"\\]*(?:\\.[^"\\]*)*"/g;
/** Numbers up to this are stored without a box. */
const HASH_MASK = 2 ** 30 - 1;

function labelsIn(text: string): string[] {
  return (text.match(LABEL) ?? []).filter((label) => label.length > label.indexOf("=") + '=""'.length);
}

/** Equal for the same series, given a piece of the text format that holds all of its labels. */
export function identityOf(text: string): string {
  return labelsIn(text).sort().join();
}

/** A sum over the labels in a piece of the text format, so the hashes of a series' pieces add up to that of the whole. */
export function hashOf(text: string): number {
  return labelsIn(text).reduce((sum, label) => addHashes(sum, crc32(label)), 0);
}

export function addHashes(a: number, b: number): number {
  return (a + b) & HASH_MASK;
}
