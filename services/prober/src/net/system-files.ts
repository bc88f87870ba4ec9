import { readFileSync } from "node:fs";
import { failureOf } from "../probe/failure.ts";

/** A file of /etc. One that is missing or unreadable is empty, unless the prober itself has run out of files. */
export function readSystemFile(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    const failure = failureOf(error, path);
    if (failure.isLocal) throw failure;
    return "";
  }
}

/** The words of each line. */
export function rowsOf(text: string, comments: RegExp): string[][] {
  return text
    .replace(comments, "")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
}
