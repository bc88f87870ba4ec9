import { suggest } from "@picket/documents";
import type { ProbeNote } from "../notes.ts";
import { LOCATIONS_ANNOTATION, QUORUM_ANNOTATION } from "./locations.ts";
import { OBJECTIVE_ANNOTATION } from "./objective.ts";

export const DISCOVER_ANNOTATION = "picket.dev/discover";

const PREFIX = "picket.dev/";
const KNOWN = [DISCOVER_ANNOTATION, LOCATIONS_ANNOTATION, OBJECTIVE_ANNOTATION, QUORUM_ANNOTATION];

/** Other tools' annotations are none of Picket's business. */
export function unknownAnnotations(annotations: Readonly<Record<string, string>> = {}): ProbeNote[] {
  const shortNames = KNOWN.map((name) => name.slice(PREFIX.length));
  return Object.keys(annotations)
    .filter((name) => name.startsWith(PREFIX) && !KNOWN.includes(name))
    .map((name) => ({
      reason: "IgnoredField",
      path: ["metadata", "annotations", name],
      message: `ignored: Picket has no such annotation${suggest(name.slice(PREFIX.length), shortNames)}`,
    }));
}
