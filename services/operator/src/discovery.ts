import type { Check, CheckSpec } from "@picket/bus/checks";
import type { ProbeNote } from "./notes.ts";
import type { ScrapeJob, TargetDiscovery } from "./parse/scrape-job.ts";
import type { ProbePlan } from "./plan/plan.ts";
import type { TargetGroup } from "./routes/routes.ts";

/** What a job needs to have looked up: routes, Services or files of targets. */
export type TargetQuery = Exclude<TargetDiscovery, { type: "static" }>;

export interface FoundTargets {
  /** There are none until the objects have been listed, and `error` then says if that has failed. */
  readonly groups?: readonly TargetGroup[];
  readonly error?: string;
  readonly notes?: readonly ProbeNote[];
  /** Whether there may be more targets, in a file that has never been readable. */
  readonly isPartial?: boolean;
}

export type FindTargets = (query: TargetQuery) => FoundTargets;

/** It is undefined for a job that holds all its targets itself. */
export function queryOf({ source }: ScrapeJob): TargetQuery | undefined {
  if (source.type === "static") return undefined;
  return source.type === "listed" && source.files.length === 0 ? undefined : source;
}

/** The notes of a plan and of its discovery. Where the discovery says why there are no targets, that is enough. */
export function notesOn(plan: ProbePlan, { notes = [] }: Pick<FoundTargets, "notes"> = {}): ProbeNote[] {
  // A plan with neither checks nor notes is that of another exporter's ServiceMonitor.
  if (plan.checks.size + plan.notes.length === 0) return [];
  return [...notes, ...plan.notes.filter(({ reason }) => reason !== "NoTargets" || notes.length === 0)];
}

/** The stored checks whose targets may be in a file that this process has never been able to read. */
export function unaccountedFor(stored: Iterable<Check>, planned: readonly CheckSpec[]): Check[] {
  const idOf = ({ task }: CheckSpec): string => JSON.stringify([task.target, task.module]);
  const known = new Set(planned.map(idOf));
  return [...stored].filter((check) => !known.has(idOf(check)));
}
