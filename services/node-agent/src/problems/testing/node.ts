import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "@picket/testkit";

export const POD_UID = "0b7e5c1a-52f3-4c8e-9d21-7a6f0e3b4c55";
export const CONTAINER_ID = "5d".repeat(32);
export const POD_CGROUP = `/kubepods/burstable/pod${POD_UID}`;
export const CGROUP = `${POD_CGROUP}/${CONTAINER_ID}`;

export const killed = (pid, name = "java") =>
  `Killed process ${pid} (${name}) total-vm:901kB, anon-rss:800kB, file-rss:4kB, shmem-rss:0kB`;

export const oomKill = (pid) => [
  `oom-kill:constraint=CONSTRAINT_MEMCG,nodemask=(null),cpuset=x,mems_allowed=0,oom_memcg=${POD_CGROUP},task_memcg=${CGROUP},task=java,pid=${pid},uid=0`,
  `Memory cgroup out of memory: ${killed(pid)}, UID:0 pgtables:88kB oom_score_adj:999`,
];

export const mountInfo = (...mounts) =>
  mounts
    .map(([device, point, mode, number = "8:1"], index) => {
      return `${index + 20} 1 ${number} / ${point} ${mode},relatime shared:1 - ext4 ${device} ${mode}\n`;
    })
    .join("");

export const processStat = (pid, name, state, { cpu = 0, threads = 1 } = {}) =>
  `${pid} (${name}) ${state} 1 1 1 0 -1 4194560 9 9 0 0 ${cpu} 0 0 0 20 0 ${threads} 0 500 1000 10\n`;

/** The files of a healthy Linux node that has been up for an hour, and has neither Kubernetes nor systemd. Those in `root` stay. */
export function fakeNode(files = {}, root = tempDir()) {
  const all = {
    "dev/kmsg": "",
    "etc/resolv.conf": "nameserver 127.0.0.1\n",
    "proc/uptime": "3600.00 7000.00\n",
    "proc/loadavg": "0.10 0.20 0.30 2/400 999\n",
    "proc/meminfo": "MemTotal:  1000000 kB\nMemFree:  10000 kB\nMemAvailable:  600000 kB\n",
    "proc/sys/kernel/pid_max": "131072\n",
    "proc/sys/kernel/threads-max": "250000\n",
    "proc/sys/kernel/random/boot_id": "boot-1\n",
    "proc/sys/fs/file-nr": "1000\t0\t9223372036854775807\n",
    "proc/1/stat": processStat(1, "init", "S"),
    "proc/1/mountinfo": mountInfo(["/dev/sda1", "/", "rw"]),
    "proc/1/net/route": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n",
    "proc/diskstats": "   8       1 sda1 0 0 0 0 0 0 0 0 0 0 0\n",
    "sys/class/net/lo/flags": "0x9\n",
    "sys/class/net/lo/operstate": "unknown\n",
    [`var/log/containers/web-0_shop_app-${CONTAINER_ID}.log`]: "",
    ...files,
  };
  let sequence = 0;
  const node = {
    root,
    path: (path) => join(root, path),
    /** In one step, so that a check never sees half a file. */
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, ".new"), text);
      renameSync(join(root, ".new"), join(root, path));
    },
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    append: (path, text) => appendFileSync(join(root, path), text),
    log: (...lines) => node.logAt(3600, lines),
    logAt: (seconds, lines) =>
      node.append("dev/kmsg", lines.map((line) => `3,${sequence++},${seconds * 1e6},-;${line}\n`).join("")),
  };
  for (const [path, text] of Object.entries(all)) if (!existsSync(node.path(path))) node.write(path, text);
  return node;
}
