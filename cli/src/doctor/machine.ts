import { execFile } from "node:child_process";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { probeOnce } from "@picket/prober/once";
import { createLogger } from "@picket/service";
import type { Context } from "../context.ts";
import { type Finding, failed, ok, skipped, warning } from "./finding.ts";

// These findings concern the machine or pod in which the command runs.

const MOUNT = "Mount the host's / read-only, and name that folder in --host-root.";
const NO_JOURNAL = "journalctl does not run, so restarts of the kubelet and the runtime go uncounted";
/** What the agent reads, what is lost if it cannot, and what to do then. */
const PATHS = [
  ["sys/fs/cgroup", "usage cannot be measured", MOUNT],
  ["proc/meminfo", "the node's memory and processes cannot be checked", MOUNT],
  ["dev/kmsg", "OOM kills and kernel faults go unseen", "Run the agent as root; in a pod, also privileged."],
] as const;

export async function examineIcmp({ env, signal }: Context): Promise<Finding[]> {
  if (process.platform !== "linux") return [skipped("icmp probes need Linux")];
  const log = await createLogger("doctor", "silent");
  const probe = { target: "127.0.0.1", module: "icmp", modules: undefined, params: {}, timeoutMs: 3000 };
  const { verdict, reason, detail } = await probeOnce({ ...probe, allowCidr: [], denyCidr: [], env, log }, signal);
  if (verdict === "success") return [ok("this process can ping")];
  const mend =
    reason === "permission"
      ? "In a pod, set that sysctl under securityContext.sysctls, as deploy/base/prober.yaml does."
      : "See that loopback is up and answers pings, and that the package koffi is installed beside Picket.";
  return [failed(detail, mend)];
}

export async function examineHost(hostRoot: string): Promise<Finding[]> {
  if (process.platform !== "linux") return [skipped("the node agent needs Linux")];
  const readable = PATHS.map(async ([name, loss, mend]): Promise<Finding> => {
    const path = join(hostRoot, name);
    try {
      await (await open(path, constants.O_RDONLY | constants.O_NONBLOCK)).close();
      return ok(`${path} can be read`);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return failed(`${path} cannot be read (${code}), so ${loss}`, code === "ENOENT" ? MOUNT : mend);
    }
  });
  const journal = promisify(execFile)("journalctl", ["--version"]).then(
    () => ok("journalctl runs"),
    () => warning(NO_JOURNAL, "Install systemd's journalctl."),
  );
  return Promise.all([...readable, journal]);
}
