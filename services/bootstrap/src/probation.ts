import { conditionOf } from "@picket/kinds/conditions";
import type { ApiService } from "@picket/kinds/core";
import {
  type ApiGroup,
  type ApiServiceStep,
  type GroupClaim,
  isPickets,
  PROBATION_ANNOTATION,
  planClaim,
  planRelease,
  REPLACED_ANNOTATION,
} from "./api-service-plan.ts";

// Bootstrap can reach metrics-api where the API server cannot, and an APIService that is not available keeps every
// namespace from being deleted. So each new one is on probation until it has worked once.

/** The API server looks at a new APIService at once, and then at least every 30 s. */
const PROBATION_MS = 45_000;
/** An APIService that was taken over keeps its former server's status until the API server has looked, within 6 s. */
const FORMER_STATUS_MS = 10_000;
/** Only people read this group, so it is not worth holding up the deletion of namespaces through an outage. */
const WITHDRAWN_WHILE_DOWN: ApiGroup = "status.picket.dev";
/** A restart of metrics-api's only replica takes less. */
const WITHDRAW_AFTER_MS = 60_000;
const FIRST_RETRY_MS = 120_000;
const LONGEST_RETRY_MS = 86_400_000;

/** The record that a group failed its probation. */
export interface GiveBack {
  readonly atMs: number;
  /** How often in a row. */
  readonly count: number;
  /** In the API server's words. */
  readonly cause: string;
}

export interface GroupState {
  readonly all: readonly ApiService[];
  readonly giveBack: GiveBack | undefined;
  /** The names of those APIServices on probation that have just answered through the API server. */
  readonly answering: ReadonlySet<string>;
}

export interface GroupPlan {
  readonly steps: readonly ApiServiceStep[];
  /** The record from now on. It must be stored before the steps are taken, or a restart would claim the group again. */
  readonly giveBack: GiveBack | undefined;
  /** Whether the record keeps Picket from claiming the group. */
  readonly isGivenBack: boolean;
}

/** Picket's APIServices that have not worked yet. */
export function onProbation(all: readonly ApiService[], namespace: string): ApiService[] {
  return all.filter((one) => isPickets(one, namespace) && one.metadata.annotations?.[PROBATION_ANNOTATION]);
}

/** Whether the API server calls it available, and can only mean Picket's server by that. */
export function looksAvailable(apiService: ApiService, nowMs: number): boolean {
  const mayBeFormers = isTakenOver(apiService) && probationMs(apiService, nowMs) < FORMER_STATUS_MS;
  return !mayBeFormers && conditionOf(apiService, "Available")?.status === "True";
}

/** What to do about a group that Picket is asked to serve. */
export function planGroup(group: ApiGroup, state: GroupState, claim: GroupClaim): GroupPlan {
  const { namespace, nowMs } = claim;
  const { all, giveBack, answering } = state;
  const inGroup = all.filter(({ spec }) => spec.group === group);
  const unproven = onProbation(inGroup, namespace);
  const ours = inGroup.filter((one) => isPickets(one, namespace));
  const giveUp = (record: GiveBack): GroupPlan => {
    return { steps: planRelease(group, all, namespace), giveBack: record, isGivenBack: true };
  };

  // Each try displaces a working server for most of a minute, so only a group that nobody serves is tried again unasked.
  const isFree = ours.length === inGroup.length && !ours.some(isTakenOver);
  if (giveBack && !(isFree && nowMs >= retryAtMs(giveBack))) return giveUp(giveBack);
  const passed = unproven.filter(({ metadata }) => answering.has(metadata.name));
  if (passed.length > 0) return { steps: passed.map(endProbation), giveBack: undefined, isGivenBack: false };
  const failed = unproven.find((one) => probationMs(one, nowMs) >= PROBATION_MS);
  const hasWorked = unproven.length < ours.length;
  if (failed && !hasWorked) return giveUp({ atMs: nowMs, count: (giveBack?.count ?? 0) + 1, cause: causeOf(failed) });
  const isWithdrawn = group === WITHDRAWN_WHILE_DOWN && ours.some((one) => downMs(one, nowMs) >= WITHDRAW_AFTER_MS);
  const steps = isWithdrawn ? planRelease(group, all, namespace) : planClaim(group, all, claim);
  return { steps, giveBack, isGivenBack: false };
}

/** For how long the API server has called it unavailable. */
export function downMs(apiService: ApiService, nowMs: number): number {
  const available = conditionOf(apiService, "Available");
  const sinceMs = available?.status === "False" ? Date.parse(available.lastTransitionTime ?? "") : nowMs;
  return nowMs - (sinceMs || nowMs);
}

function retryAtMs({ atMs, count }: GiveBack): number {
  return atMs + Math.min(FIRST_RETRY_MS * 2 ** (count - 1), LONGEST_RETRY_MS);
}

function isTakenOver({ metadata }: ApiService): boolean {
  return metadata.annotations?.[REPLACED_ANNOTATION] !== undefined;
}

/** A time that cannot be read counts as long ago. */
function probationMs({ metadata }: ApiService, nowMs: number): number {
  return nowMs - (Date.parse(metadata.annotations?.[PROBATION_ANNOTATION] ?? "") || 0);
}

function endProbation({ metadata, spec }: ApiService): ApiServiceStep {
  const { [PROBATION_ANNOTATION]: _, ...annotations } = metadata.annotations ?? {};
  return { action: "confirm", object: { metadata: { ...metadata, annotations }, spec } };
}

function causeOf(apiService: ApiService): string {
  const available = conditionOf(apiService, "Available");
  return (available?.status !== "True" && available?.message) || "requests for it fail";
}
