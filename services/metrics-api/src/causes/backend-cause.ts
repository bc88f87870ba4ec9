import type { CauseKind, EvidenceFact } from "@picket/api";
import type { PodRoute } from "@picket/kube/routing";
import { type FailureCause, fitsInTime, type TargetFailure, wasNotReached } from "./cause.ts";
import { factsOfPod, type ObservedNodes, type ObservedPod } from "./evidence.ts";
import { causeOfNode } from "./node-troubles.ts";
import { rolloutsAmong } from "./rollouts.ts";
import { taintsBlocking } from "./taints.ts";

/** How long before a failure its cause may have come. A sick node takes a while to hurt, and a kill does not. */
const LEAD_MS = { condition: 15 * 60_000, rollout: 10 * 60_000, event: 60_000, silence: 15_000 };

interface Backends {
  readonly failure: TargetFailure;
  readonly route: PodRoute;
  /** Those that have gone since just before the failure are among them. */
  readonly pods: readonly ObservedPod[];
  readonly nodes: ObservedNodes;
}

/** What happened to the pods behind a target that explains its failure, and fits it in time. */
export function causeBehind(
  failure: TargetFailure,
  route: PodRoute,
  all: readonly ObservedPod[],
  nodes: ObservedNodes,
): FailureCause | undefined {
  const pods = all.filter(
    ({ goneAtMs }) => goneAtMs === undefined || goneAtMs >= failure.sinceMs - failure.intervalMs - LEAD_MS.event,
  );
  const backends = { failure, route, pods, nodes };
  const ofWorkload =
    causeOfPods(backends, "oom_kill", "oom_kill", "is being killed for lack of memory") ??
    causeOfRollout(backends, all) ??
    causeOfPods(backends, "exit", "crash", "is crashing") ??
    causeOfPods(backends, "throttling", "throttling", "is held back by its CPU limit");
  return (
    causeOnNode(backends, ofWorkload !== undefined) ??
    causeOfTaint(backends) ??
    ofWorkload ??
    causeOfNoEndpoints(backends)
  );
}

/** With `hasRival`, a node must hold at least half of the pods, since something else explains the failure too. */
function causeOnNode({ failure, pods, nodes }: Backends, hasRival: boolean): FailureCause | undefined {
  const hosts = pods.flatMap(({ record }) => record.node || []);
  const shareOf = (node: string): number => hosts.filter((host) => host === node).length / hosts.length;
  const candidates = [...new Set(hosts)].filter((node) => !hasRival || shareOf(node) >= 0.5);
  for (const node of candidates.sort((a, b) => shareOf(b) - shareOf(a) || a.localeCompare(b))) {
    // A node that fell sick after the pods had left it did them no harm.
    const wasThereAt = (atMs: number): boolean =>
      pods.some(({ record, goneAtMs = atMs }) => record.node === node && goneAtMs >= atMs);
    const cause = causeOfOneNode(failure, node, nodes, shareOf(node) === 1, wasThereAt);
    if (cause) return cause;
  }
  return undefined;
}

/** `hasAll` is whether nothing elsewhere could have answered for the target. */
export function causeOfOneNode(
  failure: TargetFailure,
  node: string,
  nodes: ObservedNodes,
  hasAll: boolean,
  wasThereAt: (atMs: number) => boolean = () => true,
): FailureCause | undefined {
  const trouble = nodes
    .troublesOf(node)
    .find(({ sinceMs }) => fitsInTime(failure, sinceMs, LEAD_MS.condition) && wasThereAt(sinceMs));
  if (trouble) return causeOfNode(trouble);
  if (!hasAll || !wasNotReached(failure)) return undefined;
  if (!nodes.labelsOf(node)) return causeOfNode({ node, claim: "has left the cluster" });
  // Silence alone is no evidence. Together with connections that fail from the same moment on, it is.
  const silentSinceMs = nodes.silentSinceMsOf(node);
  const fellSilent = silentSinceMs !== undefined && fitsInTime(failure, silentSinceMs, LEAD_MS.silence);
  return fellSilent ? causeOfNode({ node, claim: "has stopped answering" }) : undefined;
}

function causeOfTaint({ failure, pods, nodes }: Backends): FailureCause | undefined {
  if (pods.some(isServing)) return undefined;
  const waiting = pods.filter(({ record }) =>
    fitsInTime(failure, record.origin?.createdAtMs ?? 0, Number.POSITIVE_INFINITY),
  );
  const [taint] = waiting.flatMap(({ record }) => taintsBlocking(record, nodes.problems, nodes.labelsOf));
  return taint && causeOfNode({ node: taint.node, claim: `has ${taint.type}, and Picket's taint keeps pods off it` });
}

function causeOfPods(
  { failure, pods, nodes }: Backends,
  wanted: EvidenceFact["kind"],
  kind: CauseKind,
  claim: string,
): FailureCause | undefined {
  const fits = (pod: ObservedPod): boolean => {
    const { health, readinessSinceMs = 0 } = pod.record;
    // A pod that has been down since the failure began shows only the latest of its kills or crashes.
    // One that was down long before explains nothing new, unless no other pod is left.
    const leadMs = pods.some(isServing) ? LEAD_MS.event : Number.POSITIVE_INFINITY;
    const isDownSince = health?.ready === false && fitsInTime(failure, readinessSinceMs, leadMs);
    const events = nodes.events.filter(
      ({ time }) => isDownSince || fitsInTime(failure, Date.parse(time), LEAD_MS.event),
    );
    return [...factsOfPod(pod, events, failure.sinceMs - failure.intervalMs - LEAD_MS.condition)].some((fact) => {
      if (fact.kind !== wanted) return false;
      // Throttling makes answers late. It does not make them wrong.
      if (!fact.at) return isDownSince || failure.reason.startsWith("timeout_");
      return isDownSince || fitsInTime(failure, Date.parse(fact.at), LEAD_MS.event);
    });
  };
  const record = pods.find(fits)?.record;
  return (
    record &&
    causeOfWorkload(kind, record.namespace, record.origin?.workload ?? record.name, (name) => `${name} ${claim}`)
  );
}

function causeOfRollout({ failure, route }: Backends, all: readonly ObservedPod[]): FailureCause | undefined {
  // A rollout that began after the failure is someone's attempt to mend it.
  const fits = (atMs: number): boolean =>
    fitsInTime(failure, atMs, LEAD_MS.rollout) && atMs <= failure.sinceMs + LEAD_MS.silence;
  const rollout = rolloutsAmong(all.map(({ record }) => record)).find(({ atMs }) => fits(atMs));
  return (
    rollout &&
    causeOfWorkload("rollout", route.namespace, rollout.workload, (name) => `a new version of ${name} was rolled out`)
  );
}

function causeOfNoEndpoints({ failure, route, pods }: Backends): FailureCause | undefined {
  const service = route.via.find(({ kind }) => kind === "Service");
  const wasOutInTime = ({ record, goneAtMs }: ObservedPod): boolean => {
    if (record.health?.ready && goneAtMs === undefined) return false;
    const outSinceMs = record.health?.ready ? goneAtMs : record.readinessSinceMs;
    // A pod that was made later has never served, whenever it became unready.
    return (
      fitsInTime(failure, outSinceMs ?? 0, Number.POSITIVE_INFINITY) ||
      (record.origin?.createdAtMs ?? 0) > failure.sinceMs
    );
  };
  if (!service || !(route.selector || route.isMissing) || !pods.every(wasOutInTime)) return undefined;
  const claim = route.isMissing ? "does not exist" : "has no ready endpoints";
  return causeOfWorkload("no_endpoints", service.namespace, service.name, (name) => `the Service ${name} ${claim}`);
}

function isServing({ record, goneAtMs }: ObservedPod): boolean {
  return goneAtMs === undefined && record.health?.ready === true;
}

function causeOfWorkload(kind: CauseKind, namespace: string, own: string, say: (name: string) => string): FailureCause {
  const name = `${namespace}/${own}`;
  return { kind, name, namespace, text: say(name), key: `${kind}/${name}` };
}
