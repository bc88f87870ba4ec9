import { spawn } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { cleanUp } from "@picket/testkit";
import { beforeAll, expect, test, vi } from "vitest";
import { Host } from "../../host/host.ts";
import { journalTools } from "../testing/journal.ts";
import { lookOf } from "../testing/look.ts";
import { CGROUP, fakeNode, POD_UID, processStat } from "../testing/node.ts";
import { podStuckTerminating } from "./stuck-pods.ts";

let journal;
beforeAll(() => {
  journal = journalTools();
  vi.stubEnv("PATH", journal.env.PATH);
  return () => vi.unstubAllEnvs();
}, 300_000);

const LOGS = `var/log/pods/shop_web-0_${POD_UID}`;
const CONTAINER = 'failed to "KillContainer" for "app" with KillContainerError: "rpc error: code = DeadlineExceeded"';
const sandbox = (cause) =>
  `failed to "KillPodSandbox" for "${POD_UID}" with KillPodSandboxError: "rpc error: code = Unknown desc = ${cause}"`;
const line = (error) =>
  `E0619 14:51:06.136441    3122 pod_workers.go:1298] "Error syncing pod, skipping" err=${JSON.stringify(error)} pod="shop/web-0" podUID="${POD_UID}"`;

function watch(message, minutesAgo = [7, 1], fields = {}) {
  const node = fakeNode({ "var/lib/kubelet/config.yaml": "", [`${LOGS}/app/0.log`]: "" });
  const log = (minutes) =>
    journal.write(node, [{ message, identifier: "kubelet", agoMs: minutes * 60_000, ...fields }]);
  for (const minutes of minutesAgo) log(minutes);
  return { node, log, look: lookOf(podStuckTerminating, new Host(node.root)) };
}

test("a pod that the kubelet keeps failing to stop is a problem until it has gone", async () => {
  const { node, log, look } = watch(line(`[${CONTAINER}, ${sandbox("context deadline exceeded")}]`), [6, 2]);
  expect(await look()).toEqual({ status: "False" });
  log(0);
  const message = "the kubelet has failed to stop shop/web-0 for 6 minutes";
  expect(await look()).toEqual({ status: "True", reason: "PodCannotBeStopped", message });
  node.remove(LOGS);
  expect(await look()).toEqual({ status: "False" });
});

test.each([
  ["a container that cannot be killed", "True", line(`error killing terminating pod: ${CONTAINER}`)],
  ["a sandbox that cannot be killed", "True", line(sandbox('failed to stop sandbox container "5d"'))],
  ["a network plugin that fails", "False", line(sandbox('failed to destroy network for sandbox "5d"'))],
  [
    "cri-dockerd's own timeout",
    "False",
    line(CONTAINER.replace("DeadlineExceeded", "Unknown desc = operation timeout")),
  ],
  ["failures that have ended", "False", line(CONTAINER), [18, 11]],
  ["failures that are far apart", "False", line(CONTAINER), [20, 1]],
  ["an error that a pod has worded", "False", line(`failed to "StartContainer" for "app": exec: ${CONTAINER}`)],
  ["a probe's output", "False", `\t${line(CONTAINER)}`],
  ["lines that a user logged", "False", line(CONTAINER), undefined, { uid: 1000 }],
])("with %s, the condition is %s", async (_, status, message, minutesAgo, fields) => {
  expect(await watch(message, minutesAgo, fields).look()).toMatchObject({ status });
});

test("a journal that cannot be read is not taken for a quiet one", async () => {
  const node = fakeNode({ "var/lib/kubelet/config.yaml": "", "run/systemd/system/x": "" });
  await expect(lookOf(podStuckTerminating, new Host(node.root))()).rejects.toThrow("no journal files");
});

test("a container's process that outlasts SIGKILL is a problem, and one that ignores SIGTERM is not", async () => {
  // The parent never reaps its child, like a shim that hangs. The child is the first in a PID namespace.
  const script = "sleep 60 & echo $!; exec cat";
  const shim = spawn("unshare", ["--map-root-user", "--pid", "sh", "-c", script]);
  cleanUp(() => shim.kill());
  const pid = await new Promise((resolve, reject) => {
    shim.stdout.once("data", (text) => resolve(Number(text)));
    shim.stderr.once("data", (text) => reject(new Error(String(text))));
  });
  const node = fakeNode({
    [`proc/${shim.pid}/stat`]: processStat(shim.pid, "containerd-shim", "S"),
    [`proc/${pid}/cgroup`]: `0::${CGROUP}\n`,
  });
  for (const file of ["stat", "status"]) symlinkSync(`/proc/${pid}/${file}`, node.path(`proc/${pid}/${file}`));
  await expect.poll(() => readFileSync(`/proc/${shim.pid}/comm`, "utf8")).toBe("cat\n");
  const look = lookOf(podStuckTerminating, new Host(node.root), { stuckAfterMs: 1 });

  process.kill(pid, "SIGTERM");
  const inGracePeriod = await look();
  process.kill(pid, "SIGKILL");
  expect(inGracePeriod).toEqual({ status: "False" });
  expect(await look()).toMatchObject({ reason: "NotYetConfirmed" });
  await expect.poll(look).toMatchObject({ status: "True", message: expect.stringContaining(POD_UID) });
  shim.stdin.end();
  await expect.poll(look).toEqual({ status: "False" });
});
