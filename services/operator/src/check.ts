import { type Diagnostic, type Document, manifestsOf } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { collision, SeriesClaims } from "./probes/claims.ts";
import { meaninglessFields } from "./probes/ignored.ts";
import { duplicateOf, type Manifest } from "./probes/manifest-files.ts";
import { abridge, locate } from "./probes/notes.ts";
import { createPlanner } from "./probes/plan.ts";
import { identify, isProbe, readProbe } from "./probes/probe.ts";
import { DEFAULT_SETTINGS } from "./probes/settings.ts";

/**
 * Says what the operator would report of the Probes in each document, as far as that depends on no cluster. It
 * remembers the documents before, to find a name or a series that two Probes share.
 */
export function createProbeChecker(): (document: Document) => Diagnostic[] | undefined {
  const seen = new Map<string, Manifest>();
  const claims = new SeriesClaims();

  const checkProbe = (document: Document): Diagnostic[] => {
    const { job, notes } = readProbe(document, DEFAULT_SETTINGS);
    if (!job) return [...notes];
    const owner = identify(document);
    const key = keyOf(owner);
    const manifest = { id: `Probe ${key}`, owner, document };
    const first = seen.get(key);
    if (first) return [duplicateOf(first, manifest)];
    seen.set(key, manifest);

    const plan = job.source.type === "static" ? createPlanner(job, DEFAULT_SETTINGS)([]) : undefined;
    const collisions = [...(plan?.targets.values() ?? [])]
      .filter(({ series }) => !claims.claim(key, series))
      .map((target) => collision(target, claims.holderOf(target.series) ?? ""));
    const findings = [...(plan?.findings ?? meaninglessFields(job)), ...collisions];
    return [...notes, ...abridge(findings).map((finding) => locate(document, finding))];
  };

  return (document) => {
    const probes = manifestsOf(document).filter(isProbe);
    return probes.length > 0 ? probes.flatMap(checkProbe) : undefined;
  };
}
