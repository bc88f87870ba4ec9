import { posix } from "node:path";
import { ifMissing } from "../../host/errors.ts";
import type { Host } from "../../host/host.ts";
import { field, wholeNumber } from "../../resources/parse.ts";
import { nodeCheck } from "../node-check.ts";
import { absent, cannotCheck, HEALTHY, problem, unconfirmed } from "../observation.ts";
import type { Look } from "../poll.ts";

const DAEMONS = ["kubelet", "containerd", "crio", "dockerd", "cri-dockerd", "k3s-server", "k3s-agent"];
/** A pod, a container or a user may run a program of the same name, under a limit of its own. */
const NOT_THE_NODES = /kubepods|[0-9a-f]{64}|\/user\.slice\//;

/**
 * Finds forks that a cgroup's limit refused to the kubelet or the runtime. PIDProblem watches the kernel's own limits.
 * The kubelet's log is no evidence, because it quotes the same errors from pods that have reached their own limit.
 */
export const forkProblem = nodeCheck({
  name: "ForkProblem",
  healthy: { reason: "ForksAreAllowed", message: "no cgroup refuses processes to the kubelet or the runtime" },
  poll: { reasons: ["ForksAreRefused"], createLook: forkLook },
});

function forkLook(host: Host): Look {
  let before: Map<string, number> | undefined;
  return async () => {
    const daemons = (await host.processes()).filter(({ name }) => DAEMONS.includes(name));
    const cgroups = daemons.flatMap(({ pid }) => cgroupOf(host, pid) ?? []);
    if (cgroups.length === 0) return absent("kubelet or container runtime that is running");
    const hidden = cgroups.find((folder) => folder.includes("/..") || !host.hasKernelFile(folder));
    if (hidden) return cannotCheck(`the agent cannot see the cgroup ${hidden}`);

    const earlier = before;
    const counts = new Map(cgroups.flatMap(withParents).map((folder) => [folder, refusedForks(host, folder)]));
    before = counts;
    const messages: string[] = [];
    for (const [folder, count] of counts) {
      if (count === 0) continue;
      const used = wholeNumber(host.optionalKernelFile(`${folder}/pids.current`)) ?? 0;
      const limit = wholeNumber(host.optionalKernelFile(`${folder}/pids.max`));
      const isFull = limit !== undefined && used >= limit;
      // A count that has fallen belongs to a service that was restarted, and was refused again.
      if (!isFull && count === earlier?.get(folder)) continue;
      messages.push(`${count} forks were refused in ${folder}, which has ${used} of ${limit ?? "unlimited"} tasks`);
    }
    if (messages.length === 0) return HEALTHY;
    // At the first look, the refusals may be months old.
    return earlier ? problem("ForksAreRefused", messages.join("; ")) : unconfirmed(messages.join("; "));
  };
}

/** Returns the folder of the cgroup that limits a daemon's tasks, or undefined if it is not one of the node's own. */
function cgroupOf(host: Host, pid: number): string | undefined {
  let text: string;
  try {
    text = host.kernelFile(`/proc/${pid}/cgroup`);
  } catch (error) {
    return ifMissing(error);
  }
  if (NOT_THE_NODES.test(text)) return undefined;
  const version1 = /^\d+:pids:(.*)/m.exec(text)?.[1];
  if (version1 !== undefined) return `/sys/fs/cgroup/pids${version1}`;
  return `/sys/fs/cgroup${/^0::(.*)/m.exec(text)?.[1] ?? ""}`;
}

function withParents(folder: string): string[] {
  return folder.startsWith("/sys/fs/cgroup/") ? [folder, ...withParents(posix.dirname(folder))] : [];
}

/** Where there is a `pids.events.local`, `pids.events` also counts the limits of the cgroups below, such as pods'. */
function refusedForks(host: Host, folder: string): number {
  const files = [`${folder}/pids.events.local`, `${folder}/pids.events`];
  const file = files.find((path) => host.hasKernelFile(path));
  // A cgroup without the pids controller has neither file, and no limit.
  return file === undefined ? 0 : (field(host.kernelFile(file), "max") ?? 0);
}
