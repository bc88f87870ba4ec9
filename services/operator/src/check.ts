import { type Diagnostic, type Document, manifestsOf } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { collision, SeriesClaims } from "./probes/claims.ts";
import { meaninglessFields } from "./probes/ignored.ts";
import type { Job } from "./probes/job.ts";
import { duplicateOf, isRouting, type Manifest, nameError } from "./probes/manifest-files.ts";
import { abridge, type Finding, locate } from "./probes/notes.ts";
import { createPlanner, type Plan } from "./probes/plan.ts";
import { Planning } from "./probes/planning.ts";
import { identify, isProbe, readProbe } from "./probes/probe.ts";
import { Routes, type RoutingKind, sampleGroup } from "./probes/routes.ts";
import { DEFAULT_SETTINGS, USUAL_NAMESPACE } from "./probes/settings.ts";

export interface ModuleUse {
  readonly module: string;
  readonly probe: Document;
  /** The Probe's namespace, unless that is Picket's own. */
  readonly tenant: string | undefined;
}

/**
 * Says what the operator would report of the Probes and routes in each document, as far as that depends on no cluster.
 * It remembers the documents before, to find a name or a series that two of them share.
 */
export function createProbeChecker(onUse?: (use: ModuleUse) => void): (document: Document) => Diagnostic[] | undefined {
  const seen = new Map<string, Manifest>();
  const claims = new SeriesClaims();

  const noteUses = (probe: Document, { owner: { namespace } }: Job, plan: Plan): void => {
    const tenant = namespace === USUAL_NAMESPACE ? undefined : namespace;
    const modules = new Set(Array.from(plan.targets.values(), ({ check }) => check.task.module ?? ""));
    for (const module of modules) onUse?.({ module, probe, tenant });
  };

  const planStatic = (probe: Document, job: Job): Finding[] => {
    const { plan, refusal } = new Planning(createPlanner(job, DEFAULT_SETTINGS)([])).finish();
    if (!plan) return [refusal];
    noteUses(probe, job, plan);
    const collisions = [...plan.targets.values()]
      .filter(({ series }) => !claims.claim(keyOf(job.owner), series))
      .map((target) => collision(target, claims.holderOf(target.series) ?? ""));
    return [...plan.findings, ...collisions];
  };

  /** The real routes are in the cluster, but rules that pass a limit with a plain one will pass it with those too. */
  const trySample = (probe: Document, job: Job): Finding[] => {
    const rules = job.rules.filter(({ action }) => !/^(?:keep|drop)/.test(action));
    const planner = createPlanner({ ...job, rules }, DEFAULT_SETTINGS);
    const { plan, refusal } = new Planning(planner([sampleGroup()])).finish();
    if (!plan) return [refusal];
    noteUses(probe, job, plan);
    return plan.findings.filter(({ reason, isLimit }) => isLimit || reason === "InvalidSeries");
  };

  const checkObject = (document: Document): Diagnostic[] => {
    const owner = identify(document);
    const unnamed = nameError(document, owner);
    if (unnamed) return [unnamed];
    const manifest = { id: `${owner.kind} ${keyOf(owner)}`, owner, document };
    const first = seen.get(manifest.id);
    if (first) return [duplicateOf(first, manifest)];
    seen.set(manifest.id, manifest);
    if (owner.kind !== "Probe") return new Routes().set(owner.kind as RoutingKind, keyOf(owner), document).errors;

    const { job, notes } = readProbe(document, DEFAULT_SETTINGS);
    if (!job) return [...notes];
    const findings =
      job.source.type === "static"
        ? planStatic(document, job)
        : [...meaninglessFields(job), ...trySample(document, job)];
    return [...notes, ...abridge(findings).map((finding) => locate(document, finding))];
  };

  return (document) => {
    const objects = manifestsOf(document).filter((object) => isProbe(object) || isRouting(object));
    return objects.length > 0 ? objects.flatMap(checkObject) : undefined;
  };
}
