import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { cleanUp } from "@picket/testkit";
import { fakeNode } from "./node.ts";

/** A fake node whose interfaces and routes are those of a real, new network namespace. It needs `ip`, and no root. */
export async function nodeWithNetwork() {
  const script = "mount -t sysfs sysfs /sys && ip link set lo up && echo ready && exec cat";
  const flags = ["--map-root-user", "--net", "--mount"];
  const holder = spawn("unshare", [...flags, "sh", "-c", script], { stdio: ["pipe", "pipe", "inherit"] });
  cleanUp(() => holder.kill());
  await Promise.race([once(holder.stdout, "data"), once(holder, "exit")]);
  if (holder.exitCode !== null) throw new Error("cannot make a network namespace");

  const node = fakeNode();
  for (const [path, target] of [
    ["proc/1/net", "net"],
    ["sys/class/net", "root/sys/class/net"],
  ]) {
    node.remove(path);
    symlinkSync(`/proc/${holder.pid}/${target}`, node.path(path));
  }
  const enter = [`--target=${holder.pid}`, "--user", "--net", "--preserve-credentials"];
  const ip = (...commands) => execFileSync("nsenter", [...enter, "ip", "-batch", "-"], { input: commands.join("\n") });
  /** Adds an interface. Switching off `NAME-far` pulls its cable. */
  const plug = (name, address) =>
    ip(
      `link add ${name} type veth peer name ${name}-far`,
      `link set ${name}-far up`,
      `link set ${name} up`,
      `address add ${address} dev ${name}`,
    );
  return { ...node, ip, plug };
}
