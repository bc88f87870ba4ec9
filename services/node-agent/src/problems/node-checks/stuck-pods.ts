import { formatDuration } from "@picket/go/durations";
import { parseCgroupPath } from "../../containers/cgroup-path.ts";
import type { Host } from "../../host/host.ts";
import { withTimeout } from "../../host/requests.ts";
import { type JournalEntry, searchJournal } from "../logs/journal.ts";
import { nodeCheck } from "../node-check.ts";
import { HEALTHY, problem, unconfirmed } from "../observation.ts";

const TIMEOUT_MS = 60_000;
/** The journal is read again from a little before the last look, in case an entry was written late. */
const OVERLAP_MS = 5000;
const MAX_PODS = 1000;
const SHIMS = ["containerd-shim", "conmon"];
/** SIGKILL is the ninth bit of the signals that wait for a process. */
const KILL_IS_PENDING = /^ShdPnd:\s+\w*[13579bdf]\w\w$/m;
const FIRST_IN_CONTAINER = /^NSpid:.*\d\t1$/m;

/** The groups are the error, and the pod's namespace, name and UID. */
const SYNC_ERROR =
  /^E\d{4} [\d:.]+ +\d+ pod_workers\.go:\d+\] "Error syncing pod, skipping" err="(.*)" pod="([\w-]+)\/([\w.-]+)" podUID="?([\w-]+)"?$/;
/**
 * Each must open the error, because a pod can choose text further on. A sandbox whose network cannot be torn down is
 * left out: the cause is often the same on every node, and draining would only make more such pods.
 */
const STOP_ERRORS = [
  /^(?:error killing [a-z ]*pod: )?\[?failed to \\"KillContainer\\"/,
  /^(?:error killing [a-z ]*pod: )?\[?failed to \\"KillPodSandbox\\".* desc = failed to stop (?:sandbox |infra )?container/,
  /^detected running containers after a successful KillPod/,
];
/** cri-dockerd can give up with these words while a long grace period still runs. */
const DOCKER_TIMEOUT = "operation timeout";

type StuckPodSettings = Record<"intervalMs" | "failures" | "stuckAfterMs" | "windowMs", number>;

/** Both kinds of evidence arise only after the grace period, and a finalizer causes neither. */
export const podStuckTerminating = nodeCheck<StuckPodSettings>({
  name: "PodStuckTerminating",
  healthy: { reason: "PodsCanBeStopped", message: "no pod resists being stopped" },
  settings: {
    intervalMs: { default: 120_000, schema: (types) => types.period(100) },
    // `stuckAfter` already asks that the problem lasts.
    failures: { default: 1, schema: (types) => types.whole(1, 1000) },
    stuckAfterMs: { default: 300_000, schema: (types) => types.period(1) },
    windowMs: { default: 600_000, schema: (types) => types.period(1000) },
  },
  poll: {
    reasons: ["PodCannotBeStopped"],
    createLook(host, settings) {
      const failedStops = new FailedStops(host, settings);
      let killedSinceMs = new Map<string, number>();
      return async (signal) => {
        const killed = await killedContainers(host);
        const nowMs = performance.now();
        killedSinceMs = new Map(killed.map((name) => [name, killedSinceMs.get(name) ?? nowMs]));
        const messages = [...killedSinceMs]
          .filter(([, sinceMs]) => nowMs - sinceMs >= settings.stuckAfterMs)
          .map(([name]) => `${name} is still there ${formatDuration(settings.stuckAfterMs)} after SIGKILL`);
        try {
          messages.unshift(...(await failedStops.describe(signal)));
        } catch (error) {
          // A journal that cannot be read hides no problem.
          if (messages.length === 0) throw error;
        }
        if (messages.length > 0) return problem("PodCannotBeStopped", messages.join("; "));
        // Just after the agent's start, it may have been killed hours or moments ago.
        return killed[0] ? unconfirmed(`${killed[0]} has been killed, and has not ended yet`) : HEALTHY;
      };
    },
  },
});

/** Names the main processes of pods' containers that have been sent SIGKILL. This needs no log. */
async function killedContainers(host: Host): Promise<string[]> {
  const processes = await host.processes();
  const shims = new Set(processes.filter(({ name }) => SHIMS.includes(name)).map(({ pid }) => pid));
  return processes.flatMap(({ pid, parent }) => {
    const status = shims.has(parent) ? (host.optionalKernelFile(`/proc/${pid}/status`) ?? "") : "";
    if (!KILL_IS_PENDING.test(status) || !FIRST_IN_CONTAINER.test(status)) return [];
    const cgroups = host.optionalKernelFile(`/proc/${pid}/cgroup`)?.split("\n") ?? [];
    const pod = cgroups.map(parseCgroupPath).find((each) => each !== undefined);
    return pod ? `process ${pid} of the pod with UID ${pod.podUid}` : [];
  });
}

/** Keeps track of the pods that the kubelet, by its journal, fails to stop again and again. */
class FailedStops {
  readonly #host: Host;
  readonly #settings: StuckPodSettings;
  /** The key is the name of the pod's folder in /var/log/pods. */
  readonly #pods = new Map<string, { readonly pod: string; readonly firstMs: number; readonly lastMs: number }>();
  #readUpToMs = 0;

  constructor(host: Host, settings: StuckPodSettings) {
    this.#host = host;
    this.#settings = settings;
  }

  /** Reads what the journal has gained, and gives a sentence for each pod that is stuck. */
  async describe(signal: AbortSignal): Promise<string[]> {
    const host = this.#host;
    const { stuckAfterMs, windowMs } = this.#settings;
    if (!(await host.hasKubelet())) return [];
    const nowMs = Date.now();
    const lookbackMs = Math.min(nowMs - this.#readUpToMs + OVERLAP_MS, stuckAfterMs + 2 * windowMs);
    const query = { path: "", filter: "--identifier=kubelet", lookbackMs };
    await withTimeout(TIMEOUT_MS, signal, (limit) => searchJournal(host, query, (entry) => this.#add(entry), limit));
    this.#readUpToMs = nowMs;

    const messages: string[] = [];
    for (const [folder, { pod, firstMs, lastMs }] of this.#pods) {
      // The kubelet logs no success, but it removes the folder once the pod has gone.
      if (nowMs - lastMs > windowMs || !(await host.has(`/var/log/pods/${folder}`))) this.#pods.delete(folder);
      else if (lastMs - firstMs >= stuckAfterMs) {
        const minutes = Math.floor((lastMs - firstMs) / 60_000);
        messages.push(`the kubelet has failed to stop ${pod} for ${minutes} minutes`);
      }
    }
    return messages;
  }

  #add({ text, timeMs, byRoot, isIndented }: JournalEntry): void {
    // The kubelet indents the output of a pod's probes and hooks, which could be made to look like its own lines.
    if (!byRoot || isIndented) return;
    const [, error = "", namespace, name, uid] = SYNC_ERROR.exec(text) ?? [];
    if (error.includes(DOCKER_TIMEOUT) || !STOP_ERRORS.some((pattern) => pattern.test(error))) return;
    const folder = `${namespace}_${name}_${uid}`;
    const known = this.#pods.get(folder);
    if (!known && this.#pods.size >= MAX_PODS) return;
    const firstMs = known && timeMs - known.lastMs <= this.#settings.windowMs ? known.firstMs : timeMs;
    this.#pods.set(folder, { pod: `${namespace}/${name}`, firstMs, lastMs: timeMs });
  }
}
