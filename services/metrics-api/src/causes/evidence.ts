import {
  EVIDENCE_KINDS,
  type Evidence,
  type EvidenceFact,
  formatShare,
  isDrainStep,
  type LimitShares,
  type NodeEventJson,
  type PodUsage,
  type ProblemJson,
  type ProblemListJson,
} from "@picket/api";
import type { Labels } from "@picket/exposition";
import type { PodRoute } from "@picket/kube/routing";
import type { PodRecord } from "../resources/directory.ts";
import { describeTrouble, type NodeTrouble } from "./node-troubles.ts";
import { rolloutsAmong } from "./rollouts.ts";
import { taintsBlocking } from "./taints.ts";

const PODS_SHOWN = 50;
/** The limit is for each kind, so that many pods with one trouble do not hide that of their node. */
const FACTS_SHOWN = 5;
/** Less throttling than this is usual under any CPU limit. */
const THROTTLED = 0.25;
const NEAR_MEMORY_LIMIT = 0.9;

export interface ObservedPod {
  readonly record: PodRecord;
  readonly usage: PodUsage | undefined;
  readonly peak: LimitShares;
  /** Set for one that has been deleted. */
  readonly goneAtMs?: number;
}

export interface ObservedNodes extends Pick<ProblemListJson, "problems" | "events"> {
  /** The nodes that have ever had an agent. */
  readonly watched: ReadonlySet<string>;
  /** Why the pods' statuses may be old. */
  readonly doubt?: string;
  /** It is undefined for a node that the cluster does not have. */
  labelsOf(node: string): Labels | undefined;
  troublesOf(node: string): NodeTrouble[];
  /** When its agent was last heard, if that is too long ago. */
  silentSinceMsOf(node: string): number | undefined;
}

export function gatherEvidence(
  route: PodRoute,
  all: readonly ObservedPod[],
  nodes: ObservedNodes,
  sinceMs: number,
): Evidence {
  const { via, namespace, gap } = route;
  const pods = all.filter(({ goneAtMs }) => goneAtMs === undefined);
  const witnesses = all.filter(({ goneAtMs = sinceMs }) => goneAtMs >= sinceMs);
  const hosts = new Set(witnesses.map(({ record }) => record.node));
  const events = nodes.events.filter(
    ({ node, type, time }) => type === "Warning" && hosts.has(node) && Date.parse(time) >= sinceMs,
  );
  const problems = nodes.problems.filter(({ node, status }) => hosts.has(node) && status !== "False");
  const facts: EvidenceFact[] = [
    ...witnesses.flatMap((pod) => [...factsOfPod(pod, events, sinceMs)]),
    ...[...hosts].flatMap(nodes.troublesOf).map(factOfTrouble),
    ...problems.filter(({ status }) => status !== "True").map(factOfUnknown),
    ...pods.flatMap(({ record }) => factsOfTaints(record, nodes)),
    ...nodes.problems.filter(({ node, drain }) => hosts.has(node) && drain?.cordoned).map(factOfDrain),
    ...factsOfRollouts(all, sinceMs),
    ...factsOfNodeEvents(events, nodes),
  ];
  if (pods.length === 0) facts.push({ kind: "no_pods", text: gap ?? "the selector matches no pod" });
  for (const node of hosts) {
    if (node === "" || nodes.watched.has(node)) continue;
    if (problems.some((problem) => problem.node === node && problem.type === "NodeAgent")) continue;
    facts.push({ kind: "unseen", node, text: `the node ${node} has no agent, so little is known of it` });
  }
  if (nodes.doubt) facts.push({ kind: "unseen", text: `the pods' states may be old: ${nodes.doubt}` });
  const named = new Set(facts.map(({ pod, node }) => pod ?? `node ${node}`));
  const rank = ({ record: { name, node } }: ObservedPod): number =>
    2 * Number(named.has(name)) + Number(named.has(`node ${node}`));
  return {
    via,
    namespace,
    since: new Date(sinceMs).toISOString(),
    findings: EVIDENCE_KINDS.flatMap((wanted) => facts.filter(({ kind }) => kind === wanted).slice(0, FACTS_SHOWN)),
    totalFindings: facts.length,
    totalPods: pods.length,
    pods: pods
      .toSorted((a, b) => rank(b) - rank(a))
      .slice(0, PODS_SHOWN)
      .map(({ record, usage, peak }) => {
        const { name, node, health } = record;
        const { cpuCores, workingSetBytes } = usage ?? {};
        const oomKills = oomKillsOf(record, usage, nodes.events);
        return { name, node, ...health, cpuCores, workingSetBytes, oomKills, peak };
      }),
  };
}

export function* factsOfPod(
  { record, peak, goneAtMs }: ObservedPod,
  events: readonly NodeEventJson[],
  sinceMs: number,
): Generator<EvidenceFact> {
  const { name: pod, node, health } = record;
  const exit = health?.lastExit && Date.parse(health.lastExit.at) >= sinceMs ? health.lastExit : undefined;
  const kills = killsOf(record, events);
  const count = kills.reduce((sum, kill) => sum + kill.count, 0);
  const kill = kills.at(-1) ?? (exit?.reason === "OOMKilled" && { container: exit.container, time: exit.at });
  if (kill) {
    const where = kill.container ? `${pod} (${kill.container})` : pod;
    const text = `${where} was killed for lack of memory${count > 1 ? `, ${count} times` : ""}`;
    yield { kind: "oom_kill", pod, node, at: kill.time, text };
  }
  if (exit && exit.reason !== "OOMKilled") {
    yield { kind: "exit", pod, node, at: exit.at, text: `${pod} (${exit.container}) exited with code ${exit.code}` };
  }
  const { throttling = 0, memoryShare = 0 } = peak;
  if (throttling >= THROTTLED) {
    const text = `${pod} was held back by its CPU limit in up to ${formatShare(throttling)} of periods`;
    yield { kind: "throttling", pod, node, text };
  }
  if (memoryShare >= NEAR_MEMORY_LIMIT)
    yield { kind: "memory", pod, node, text: `${pod} reached ${formatShare(memoryShare)} of a memory limit` };
  if (health?.ready === false && goneAtMs === undefined) {
    yield { kind: "not_ready", pod, node, text: `${pod} is not ready${health.waiting ? `: ${health.waiting}` : ""}` };
  }
}

/** The kernel also reports the kill of a child process, which ends no container. Only the pod's own node may speak of it. */
function killsOf({ namespace, name, cgroupUid, node }: PodRecord, events: readonly NodeEventJson[]): NodeEventJson[] {
  const isIts = (one: NodeEventJson): boolean =>
    one.pod ? one.namespace === namespace && one.pod === name : one.podUid === cgroupUid;
  return events.filter((one) => one.reason === "OOMKilling" && one.node === node && isIts(one));
}

/** Its cgroup, the kernel's log and its status may each miss some, so the highest count is the nearest. */
export function oomKillsOf(
  record: PodRecord,
  usage: PodUsage | undefined,
  events: readonly NodeEventJson[],
): number | undefined {
  const logged = killsOf(record, events).reduce((sum, { count }) => sum + count, 0);
  const reported = Number(record.health?.lastExit?.reason === "OOMKilled");
  return Math.max(usage?.oomKills ?? 0, logged, reported) || usage?.oomKills;
}

export function factOfTrouble(trouble: NodeTrouble): EvidenceFact {
  return {
    kind: "node_problem",
    node: trouble.node,
    at: new Date(trouble.sinceMs).toISOString(),
    text: describeTrouble(trouble),
  };
}

function factOfUnknown({ node, type, message, reason, since }: ProblemJson): EvidenceFact {
  return {
    kind: "unseen",
    node,
    at: since,
    text: `the node ${node} cannot be judged for ${type}: ${message || reason}`,
  };
}

function factOfDrain({ node, type }: ProblemJson): EvidenceFact {
  return { kind: "drain", node, text: `Picket has cordoned the node ${node} to drain it, for ${type}` };
}

function factsOfTaints(record: PodRecord, nodes: ObservedNodes): EvidenceFact[] {
  return taintsBlocking(record, nodes.problems, nodes.labelsOf).map(({ node, key, type }) => {
    const text = `${record.name} has no node to run on: Picket's taint ${key} keeps it off ${node}, which has ${type}`;
    return { kind: "taint", pod: record.name, node, text };
  });
}

function factsOfRollouts(pods: readonly ObservedPod[], sinceMs: number): EvidenceFact[] {
  return rolloutsAmong(pods.map(({ record }) => record))
    .filter(({ atMs }) => atMs >= sinceMs)
    .map(({ workload, atMs }) => ({
      kind: "rollout",
      at: new Date(atMs).toISOString(),
      text: `a new version of ${workload} was rolled out`,
    }));
}

/** The latest of each reason on each node. Another pod's trouble within its own limits is left out. */
function factsOfNodeEvents(warnings: readonly NodeEventJson[], { events, problems }: ObservedNodes): EvidenceFact[] {
  const isNew = ({ node, reason, pod, podUid }: NodeEventJson): boolean =>
    !pod &&
    !podUid &&
    !isDrainStep(reason) &&
    !problems.some((problem) => problem.node === node && problem.status !== "False" && problem.reason === reason);
  const latest = new Map(warnings.filter(isNew).map((event) => [`${event.node} ${event.reason}`, event]));
  return [...latest.values()].map(({ node, reason, message, time }) => {
    const hasRecovered = events.some(
      (later) => later.node === node && later.time >= time && later.message.includes(` recovered from ${reason}: `),
    );
    const text = `the node ${node} reported ${reason}${hasRecovered ? ", and has recovered" : ""}: ${message}`;
    return { kind: "node_event", node, at: time, text };
  });
}
