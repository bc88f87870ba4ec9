import type { Diagnostic, Document } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { diagnose, type ProbeNote } from "./notes.ts";
import { meaninglessFields } from "./parse/ignored-fields.ts";
import { parseProbe } from "./parse/probe.ts";
import type { ScrapeJob } from "./parse/scrape-job.ts";
import { createPlanner } from "./plan/plan.ts";
import { Planning, type PlanningResult } from "./plan/planning.ts";
import { Routes, type RoutingKind, sampleGroup, type TargetGroup } from "./routes/routes.ts";
import { SeriesClaims } from "./series-claims.ts";
import { DEFAULT_SETTINGS, USUAL_NAMESPACE } from "./settings.ts";
import { addUnique, type FileObject, fileObjectsOf, isRouting } from "./watch/file-objects.ts";

export interface ModuleUse {
  readonly module: string;
  readonly probe: Document;
  readonly namespace: string;
  /** The Probe's namespace, unless that is Picket's own. */
  readonly tenant: string | undefined;
}

/**
 * Says what the operator would report of the Probes and routes in each document, as far as that depends on no cluster.
 * It remembers the documents before, to find a name or a series that two of them share.
 */
export function createProbeValidator(
  onUse?: (use: ModuleUse) => void,
): (document: Document) => Diagnostic[] | undefined {
  const seen = new Map<string, FileObject>();
  const claims = new SeriesClaims();

  const planAndNoteUses = (probe: Document, job: ScrapeJob, groups: readonly TargetGroup[]): PlanningResult => {
    const result = new Planning(createPlanner(job, DEFAULT_SETTINGS)(groups)).finish();
    const tenant = job.owner.namespace === USUAL_NAMESPACE ? undefined : job.owner.namespace;
    const modules = new Set(Array.from(result.plan?.checks.values() ?? [], ({ check }) => check.task.module ?? ""));
    for (const module of modules) onUse?.({ module, probe, namespace: job.owner.namespace, tenant });
    return result;
  };

  const notesOnStatic = (probe: Document, job: ScrapeJob): ProbeNote[] => {
    const { plan, refusal } = planAndNoteUses(probe, job, []);
    if (!plan) return [refusal];
    const notes = [...plan.notes];
    for (const check of plan.checks.values()) {
      const isClaimed = claims.claim(keyOf(job.owner), check.series);
      if (!isClaimed) notes.push(claims.collisionNote(check));
    }
    return notes;
  };

  /** The real routes are in the cluster, but rules that pass a limit with a plain one will pass it with those too. */
  const notesOnRoutes = (probe: Document, job: ScrapeJob): ProbeNote[] => {
    const rules = job.rules.filter(({ action }) => !/^(?:keep|drop)/.test(action));
    const { plan, refusal } = planAndNoteUses(probe, { ...job, rules }, [sampleGroup()]);
    const notes = plan ? plan.notes.filter(({ reason, isLimit }) => isLimit || reason === "InvalidSeries") : [refusal];
    return [...meaninglessFields(job), ...notes];
  };

  const validateObject = (object: FileObject): Diagnostic[] => {
    const { owner, document } = object;
    const duplicate = addUnique(seen, object);
    if (duplicate) return [duplicate];
    if (isRouting(document)) return new Routes().set(owner.kind as RoutingKind, keyOf(owner), document).errors;
    // The prober's drivers say what is wrong with a ProbeModule.
    if (owner.kind !== "Probe") return [];

    const { job, diagnostics } = parseProbe(document, DEFAULT_SETTINGS);
    if (!job) return [...diagnostics];
    const notes = job.source.type === "static" ? notesOnStatic(document, job) : notesOnRoutes(document, job);
    return [...diagnostics, ...diagnose(document, notes)];
  };

  return (document) => {
    const found = [...fileObjectsOf(document)];
    return found.length > 0 ? found.flatMap((one) => ("owner" in one ? validateObject(one) : one)) : undefined;
  };
}
