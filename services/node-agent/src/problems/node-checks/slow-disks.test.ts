import { expect, test } from "vitest";
import { Host } from "../../host/host.ts";
import { lookOf } from "../testing/look.ts";
import { fakeNode, mountInfo } from "../testing/node.ts";
import { diskSlow } from "./slow-disks.ts";

const SLOW = { requests: 60, eachMs: 2000 };

/** `work` adds 30 s to the counters of a disk, and looks. */
async function watch(name = "sda1", mounts = [["/dev/sda1", "/", "rw"]]) {
  const node = fakeNode({ "proc/1/mountinfo": mountInfo(...mounts) });
  const look = lookOf(diskSlow, new Host(node.root));
  const total = { seconds: 0, requests: 0, sectors: 0, ms: 0 };
  const work = ({ requests = 0, eachMs = 0, eachKib = 4, inFlight = 0 }) => {
    total.seconds += 30;
    total.requests += requests;
    total.sectors += requests * eachKib * 2;
    total.ms += requests * eachMs;
    node.write("proc/uptime", `${total.seconds}.00 0.00\n`);
    node.write(
      "proc/diskstats",
      ` 8 1 ${name} 0 0 0 0 ${total.requests} 0 ${total.sectors} ${total.ms} ${inFlight} 0 0\n`,
    );
    return look();
  };
  await work({});
  return { node, work };
}

test("a slow disk is a problem, also when it stops altogether, until it is quick again", async () => {
  const { work } = await watch();
  const message = "a request to sda1 takes 2s on average; the threshold is 1s";
  expect(await work(SLOW)).toEqual({ status: "True", reason: "DiskIsSlow", message });
  expect(await work({ inFlight: 3 })).toMatchObject({ message });
  expect(await work({ requests: 60, eachMs: 999 })).toEqual({ status: "False" });
});

test.each([
  ["is idle", {}],
  ["took a while to spin up", { requests: 1, eachMs: 8000 }],
  ["is flooded with small requests", { requests: 3000, eachMs: 2500 }],
  ["is flooded with large requests", { requests: 300, eachMs: 5000, eachKib: 1024 }],
  ["has a count of milliseconds that wrapped around", { requests: 60, eachMs: -1e6 }],
])("a disk that %s is healthy", async (_, load) => {
  expect(await (await watch()).work(load)).toEqual({ status: "False" });
});

test.each([
  [
    "a pod's volume",
    "False",
    "sda1",
    [
      ["/dev/vda", "/", "rw", "254:0"],
      ["/dev/sda1", "/var/lib/kubelet/pods/a/volumes/b", "rw"],
    ],
  ],
  ["a loop device", "False", "loop0", [["/dev/loop0", "/", "rw"]]],
  ["a logical volume", "True", "dm-0", [["/dev/mapper/data", "/var/lib/containerd", "rw"]]],
  ["a disk with Btrfs", "True", "sda1", [["/dev/sda1", "/", "rw", "0:31"]]],
])("when %s is slow, the condition is %s", async (_, status, name, mounts) => {
  expect(await (await watch(name, mounts)).work(SLOW)).toMatchObject({ status });
});

test("a new agent does not call a busy disk healthy before it has measured it", async () => {
  const { node, work } = await watch();
  await work({ ...SLOW, inFlight: 2 });
  expect(await lookOf(diskSlow, new Host(node.root))()).toMatchObject({ reason: "NotYetConfirmed" });
});
