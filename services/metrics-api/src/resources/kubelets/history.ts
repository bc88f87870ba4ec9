import type { MeasuredUsage } from "@picket/api";
import type { PodRecord } from "../directory.ts";
import { containerKey, type KubeletAnswer, type KubeletSample, NODE_KEY } from "./answer.ts";
import { type ContainerPair, PairTable, type SamplePair } from "./pair-table.ts";

/** A kubelet samples every 10 to 20 s, so asking more often gains little. metrics-server's manifest has the same. */
export const ASK_EVERY_MS = 15_000;
/** As with an agent, a kubelet that has been silent for three intervals has no usage. */
export const KUBELET_FRESH_MS = 3 * ASK_EVERY_MS;
/** A kubelet goes on answering with its last samples when its sampling hangs. Some sample only once a minute. */
const MAX_SAMPLE_AGE_MS = 90_000;
/** A rate over less than this is noise. */
const MIN_SPAN_MS = 2000;
/** A container's start counts as a sample of zero once it is this long ago, as in metrics-server. */
const MIN_YOUNG_SPAN_MS = 10_000;

/** One kubelet's last two samples of everything. Times called local are on this process's monotonic clock. */
export class KubeletHistory {
  #node: SamplePair | undefined;
  /** By the pod's UID, so that a pod which is made again under its name starts anew. */
  #pods = new PairTable([]);
  #answeredAtMs = Number.NEGATIVE_INFINITY;

  isFresh(nowMs: number): boolean {
    return nowMs - this.#answeredAtMs <= KUBELET_FRESH_MS;
  }

  /** Whether something has been sampled only once, and so has no rate yet. */
  get awaitsSamples(): boolean {
    return [this.#node, ...this.#pods.all()].some((pair) => pair && !pair.from);
  }

  /** `pods` are those that are bound to the node. Whatever else the answer holds is ignored. */
  add(answer: KubeletAnswer, pods: readonly PodRecord[], nowMs: number): void {
    const next = (before: SamplePair | undefined, key: string): SamplePair | undefined => {
      const sample = answer.samples.get(key);
      if (!sample) return undefined;
      const localMs = nowMs - Math.max(0, answer.atMs - sample.atMs);
      return nextPair(this.isFresh(nowMs) ? before : undefined, sample, localMs);
    };
    const pairsOf = ({ namespace, name: pod, uid, containers }: PodRecord): ContainerPair[] => {
      const before = this.#pods.ofPod(uid);
      return [...new Set(containers.map(({ name }) => name))]
        .filter((name) => answer.samples.has(containerKey(namespace, pod, name)))
        .map((name) => [uid, name, next(before.get(name), containerKey(namespace, pod, name))]);
    };
    this.#node = next(this.#node, NODE_KEY);
    this.#pods = new PairTable(pods.flatMap(pairsOf));
    this.#answeredAtMs = nowMs;
  }

  /** The `timestampMs` of what this and `containers` return is in local time. */
  node(nowMs: number): MeasuredUsage | undefined {
    return measurePair(this.#node, nowMs);
  }

  /** Each container that the kubelet lists for the pod, with its usage if it has one. */
  containers(uid: string, nowMs: number): [name: string, usage: MeasuredUsage | undefined][] {
    return [...this.#pods.ofPod(uid)].map(([name, pair]) => [name, measurePair(pair, nowMs)]);
  }
}

function nextPair(before: SamplePair | undefined, sample: KubeletSample, localMs: number): SamplePair {
  if (before && isSameRun(before.to, sample)) {
    return sample.atMs - before.to.atMs < MIN_SPAN_MS ? before : { from: before.to, to: sample, localMs };
  }
  const { startedAtMs = 0 } = sample;
  const ageMs = sample.atMs - startedAtMs;
  const isYoung = ageMs >= MIN_YOUNG_SPAN_MS && ageMs <= KUBELET_FRESH_MS;
  return { from: isYoung ? { atMs: startedAtMs, cpuSeconds: 0 } : undefined, to: sample, localMs };
}

/** The start time is read from files and may move a little within a run, but never past a sample of that run. */
function isSameRun(earlier: KubeletSample, later: KubeletSample): boolean {
  const { startedAtMs = 0 } = later;
  const hasRestarted = startedAtMs >= earlier.atMs || startedAtMs < (earlier.startedAtMs ?? 0);
  return !hasRestarted && later.atMs >= earlier.atMs && later.cpuSeconds >= earlier.cpuSeconds;
}

function measurePair(pair: SamplePair | undefined, nowMs: number): MeasuredUsage | undefined {
  if (!pair?.from || nowMs - pair.localMs > MAX_SAMPLE_AGE_MS) return undefined;
  const { from, to } = pair;
  const windowMs = to.atMs - from.atMs;
  return {
    measuredBy: "kubelet",
    timestampMs: pair.localMs,
    windowMs: Math.round(windowMs),
    cpuCores: ((to.cpuSeconds - from.cpuSeconds) * 1000) / windowMs,
    workingSetBytes: to.workingSetBytes,
    swapBytes: to.swapBytes,
    pressure: {},
  };
}
