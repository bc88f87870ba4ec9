import type { KubeObject } from "@picket/kube";
import type { Problem } from "./permissions.ts";
import { PROBE_KINDS, type ProbeKind } from "./probe.ts";
import type { PodView } from "./probed-pod.ts";
import { type Health, isLive, isReady, isStarted } from "./state.ts";

/** A probe that keeps failing must not cost a write for each run. */
const FAILURE_EVERY_MS = 10_000;
const NAMES_SHOWN = 3;
const PROBLEMS_SHOWN = 5;

export interface Failure extends Problem {
  readonly pod: string;
  readonly probe: ProbeKind;
  readonly time: string;
}

/** An eviction whose replacement has not passed yet. */
export interface Eviction {
  readonly pod: string;
  readonly podUID?: string;
  readonly ownerUID?: string;
  readonly time: string;
}

interface Verdict extends Problem {
  readonly status: "True" | "False" | "Unknown";
}

interface Condition extends Verdict {
  readonly type: string;
  readonly lastTransitionTime: string;
  readonly observedGeneration?: number;
}

export type Counts = Readonly<Record<"matched" | "started" | "ready" | "live", number>>;

export interface Status extends Partial<Counts> {
  readonly observedGeneration?: number;
  readonly conditions?: readonly Condition[];
  readonly lastFailure?: Failure;
  readonly answeredPorts?: readonly string[];
  readonly eviction?: Eviction;
}

export interface HealthCheck extends KubeObject {
  readonly status?: Status;
}

export interface Findings {
  readonly generation: number | undefined;
  /** What is wrong with the spec. */
  readonly problems: readonly Problem[];
  /** Undefined while no version of the spec has been valid. */
  readonly pods: readonly PodView[] | undefined;
  readonly answeredPorts: readonly string[];
  readonly lastFailure: Failure | undefined;
}

/** Pods that are being deleted are still probed for readiness but, as for a ReplicaSet, no longer count. */
export function matchedOf(pods: readonly PodView[] = []): PodView[] {
  return pods.filter(({ pod }) => !pod.metadata.deletionTimestamp);
}

export function countsOf(matched: readonly PodView[]): Counts {
  const count = (test: (health: Health) => boolean): number => matched.filter(({ health }) => test(health)).length;
  return { matched: matched.length, started: count(isStarted), ready: count(isReady), live: count(isLive) };
}

/** `held` is undefined unless the HealthCheck evicts. */
export function statusOf(before: Status, findings: Findings, held: Problem | "nothing" | undefined, now: Date): Status {
  const { generation, problems, answeredPorts } = findings;
  const pods = matchedOf(findings.pods);
  const earlier = (type: string): Condition | undefined => before.conditions?.find((one) => one.type === type);
  const accepted = acceptedOf(problems);
  const probing = findings.pods ? probingOf(pods, earlier("Probing")) : accepted;
  const verdicts: Record<string, Verdict> = {
    Accepted: accepted,
    Probing: probing,
    Ready: allOf(pods, probing, isReady, "Ready"),
    Live: allOf(pods, probing, isLive, "Live"),
    ...(held && { EvictionHeld: heldOf(held) }),
  };
  const conditions = Object.entries(verdicts).map(([type, { status, reason, message }]): Condition => {
    const since = earlier(type)?.status === status ? earlier(type)?.lastTransitionTime : undefined;
    const lastTransitionTime = since ?? now.toISOString();
    return { type, status, reason, message, lastTransitionTime, observedGeneration: generation };
  });
  const counts = countsOf(pods);
  const countsChanged = Object.entries(counts).some(([name, count]) => before[name as keyof Counts] !== count);
  const failureIsRecent = now.getTime() - Date.parse(before.lastFailure?.time ?? "") < FAILURE_EVERY_MS;
  const lastFailure = (failureIsRecent && !countsChanged ? undefined : findings.lastFailure) ?? before.lastFailure;
  return {
    ...before,
    ...counts,
    ...(lastFailure && { lastFailure }),
    observedGeneration: generation,
    conditions,
    answeredPorts,
  };
}

function acceptedOf(problems: readonly Problem[]): Verdict {
  const [first] = problems;
  if (!first) return { status: "True", reason: "Accepted", message: "the spec is in force" };
  const messages = problems.slice(0, PROBLEMS_SHOWN).map(({ message }) => message);
  return { status: "False", reason: first.reason, message: messages.join("; ") };
}

function heldOf(held: Problem | "nothing"): Verdict {
  return held === "nothing"
    ? { status: "False", reason: "NothingHeld", message: "a pod that fails will be evicted" }
    : { status: "True", ...held };
}

function probingOf(pods: readonly PodView[], earlier: Verdict | undefined): Verdict {
  let pending = false;
  for (const { pod, sight } of pods) {
    for (const kind of PROBE_KINDS) {
      const seen = sight[kind];
      pending ||= seen === "pending";
      if (typeof seen !== "object") continue;
      return {
        status: "False",
        reason: seen.reason,
        message: `${kind} probe of ${pod.metadata.name}: ${seen.message}`,
      };
    }
  }
  // A new leader has no results yet, which is no news either way.
  if (pending) return earlier ?? { status: "Unknown", reason: "Pending", message: "waiting for the first results" };
  return { status: "True", reason: "Probing", message: "every probe that is due gives results" };
}

function allOf(pods: readonly PodView[], probing: Verdict, test: (health: Health) => boolean, word: string): Verdict {
  if (probing.status === "False") {
    return { status: "Unknown", reason: probing.reason, message: "not every probe gives results; see Probing" };
  }
  if (pods.length === 0) return { status: "Unknown", reason: "NoPods", message: "the selector matches no pod" };
  const names = pods.filter(({ health }) => !test(health)).map(({ pod }) => pod.metadata.name);
  if (names.length === 0) return { status: "True", reason: word, message: `every pod is ${word.toLowerCase()}` };
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  const message = `not ${word.toLowerCase()}: ${names.slice(0, NAMES_SHOWN).join(", ")}${more}`;
  return { status: "False", reason: `Not${word}`, message };
}
