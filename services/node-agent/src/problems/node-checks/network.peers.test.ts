import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Host } from "../../host/host.ts";
import { lookOf } from "../testing/look.ts";
import { nodeWithNetwork } from "../testing/network.ts";
import { defaultRouteProblem } from "./default-route.ts";
import { interfaceProblem } from "./interfaces.ts";

const SOUND = { status: "False" };
const DEFAULT = "route add default via 192.0.2.254";

/** The kernel changes an interface's state a moment after its carrier. */
const reaches = (node, name, state) =>
  expect.poll(() => readFileSync(node.path(`sys/class/net/${name}/operstate`), "utf8")).toMatch(state);

async function pull(node, name) {
  node.ip(`link set ${name}-far down`);
  await reaches(node, name, /down/);
}

async function watch(check, commands, settings = {}) {
  const node = await nodeWithNetwork();
  node.plug("eth0", "192.0.2.1/24");
  await reaches(node, "eth0", /up/);
  node.ip(...commands);
  const look = lookOf(check, new Host(node.root), { learnAfterMs: 0, ...settings });
  return { node, look, first: look() };
}

test("an uplink that loses its carrier is a problem until it has it again, even once its address has gone", async () => {
  const { node, look, first } = await watch(interfaceProblem, [DEFAULT]);
  expect(first).toMatchObject(SOUND);
  await pull(node, "eth0");
  const down = { status: "True", reason: "InterfaceIsDown", message: "eth0 has no carrier" };
  expect(look()).toEqual(down);
  node.ip("address flush dev eth0");
  expect(look()).toEqual(down);
  node.ip("link set eth0-far up");
  await expect.poll(look).toMatchObject(SOUND);
});

test.each(["link set eth0 down", "link delete eth0"])("`ip %s` is somebody's choice", async (command) => {
  const { node, look } = await watch(interfaceProblem, [DEFAULT]);
  const strict = lookOf(interfaceProblem, new Host(node.root), { required: ["eth0"] });
  expect(strict()).toMatchObject(SOUND);
  node.ip(command);
  expect(look()).toMatchObject(SOUND);
  expect(strict()).toMatchObject({ status: "True", message: expect.stringMatching(/eth0 is (switched off|missing)/) });
});

test("a bridge whose last container has gone is no problem, nor is an uplink that another stands in for", async () => {
  const { node, look } = await watch(interfaceProblem, [DEFAULT, "link add docker0 up type bridge"]);
  node.plug("eth1", "198.51.100.1/24");
  node.plug("veth1", "203.0.113.1/24");
  node.ip("route add default via 198.51.100.254 metric 9", "link set veth1 master docker0");
  node.ip("address add 172.17.0.1/16 dev docker0");
  await reaches(node, "docker0", /up|unknown/);
  await reaches(node, "eth1", /up/);
  look();
  await pull(node, "veth1");
  await reaches(node, "docker0", /down/);
  await pull(node, "eth0");
  expect(look()).toMatchObject(SOUND);
  await pull(node, "eth1");
  expect(look()).toMatchObject({ message: "eth0 has no carrier; eth1 has no carrier" });
});

test("a loopback that is down or missing is a problem", async () => {
  const { node, look } = await watch(interfaceProblem, []);
  node.ip("link set lo down");
  expect(look()).toEqual({ status: "True", reason: "LoopbackIsDown", message: "lo is switched off" });
  node.ip("link set lo name other");
  expect(look()).toMatchObject({ message: "lo is missing" });
});

test("a node that never had a default route is healthy, unless one is required", async () => {
  const { node, look } = await watch(defaultRouteProblem, []);
  expect(look()).toEqual({ status: "False", message: "this host has no default route to watch" });
  expect(lookOf(defaultRouteProblem, new Host(node.root), { required: true })()).toMatchObject({ status: "True" });
});

test.each([
  ["False", [DEFAULT]],
  ["False", [`${DEFAULT} table 100`]],
  ["False", ["route add ::/0 via fe80::1 dev eth0"]],
  ["False", ["route add ::/0 via fe80::1 dev eth0 table 100"]],
  ["False", ["route add default nexthop via 192.0.2.253 nexthop via 192.0.2.254"]],
  ["False", ["route add 0.0.0.0/1 dev eth0", "route add 128.0.0.0/1 dev eth0"]],
  ["True", ["route add unreachable default", "route add unreachable ::/0"]],
  ["True", ["route add blackhole default", "route add blackhole ::/0"]],
  ["True", ["route add local default dev lo table 100"]],
])("a lost default route is a problem, and then %s after %j", async (status, commands) => {
  const { node, look } = await watch(defaultRouteProblem, [DEFAULT]);
  node.ip("route delete default");
  expect(look()).toMatchObject({ status: "True", reason: "DefaultRouteIsMissing" });
  node.ip(...commands);
  expect(look()).toMatchObject({ status });
});

test("a default route counts only once it has stood for `learnAfter` without a break", async () => {
  const { node, look } = await watch(defaultRouteProblem, [DEFAULT], { learnAfterMs: 60_000 });
  const statusAfter = (looks) => {
    for (let count = 0; count < looks; count++) look();
    node.ip("route delete default");
    const { status } = look();
    node.ip(DEFAULT);
    return status;
  };
  expect([1, 2, 3].map(statusAfter)).toEqual(["False", "False", "True"]);
});
