import { type Diagnostic, type Document, manifestsOf } from "@picket/documents";
import { meaninglessFields } from "./probes/ignored.ts";
import { abridge, locate } from "./probes/notes.ts";
import { createPlanner } from "./probes/plan.ts";
import { isProbe, readProbe } from "./probes/probe.ts";
import { DEFAULT_SETTINGS } from "./probes/settings.ts";

/** What the operator would report of the Probes in a document, as far as that depends on nothing else. */
export function checkDocument(document: Document): Diagnostic[] | undefined {
  const probes = manifestsOf(document).filter(isProbe);
  return probes.length > 0 ? probes.flatMap(checkProbe) : undefined;
}

function checkProbe(document: Document): Diagnostic[] {
  const { job, notes } = readProbe(document, DEFAULT_SETTINGS);
  if (!job) return [...notes];
  const findings =
    job.source.type === "static" ? createPlanner(job, DEFAULT_SETTINGS)([]).findings : meaninglessFields(job);
  return [...notes, ...abridge(findings).map((finding) => locate(document, finding))];
}
