import { cleanUp, runPicket, scrape, select } from "@picket/testkit";
import { apply, createNamespace, kubectl, onNode } from "@picket/testkit/cluster";
import { beforeAll, expect, test, vi } from "vitest";
import {
  applyProbe,
  get,
  install,
  METRICS_API,
  overlayOf,
  portForward,
  refusals,
  SLOW,
} from "../testing/installation.ts";
import { NAME_SERVER_SLICE, ON_FIRST_NODE } from "../testing/many-nodes.ts";

// Six nodes: 1 and 4 are in zone-a, 2 and 5 in zone-b, and 3 and 6 in zone-c. Picket's services run on the first.

const NUMBERS = [1, 2, 3, 4, 5, 6];
const SOON = { timeout: 180_000, interval: 500 };
const CONDITIONS = [
  "HostNetworkProblem",
  "PodNetworkProblem",
  "ServiceRoutingProblem",
  "DNSProblem",
  "MTUProblem",
  "GreyNode",
];
const RULES = {
  enable: true,
  maxTaintedNode: 6,
  customConditionToTaint: CONDITIONS.map((type) => ({ enable: true, condition: { type } })),
};

const nameOf = (number) => `lab-node-${number}`;
const addressesOf = (number) => `10.244.0.${10 + number},10.245.${number}.0/24`;
const series = async (name) => select(await scrape(`${METRICS_API}/metrics`), name);
const verdicts = async () => (await series("picket_mesh_verdict")).map(({ labels }) => `${labels.kind} ${labels.name}`);

/** Each of the mesh's conditions that is not False, and each taint. */
async function marks() {
  return (await get("nodes")).items.flatMap(({ metadata: { name }, spec, status }) => [
    ...CONDITIONS.flatMap((type) => {
      const condition = status.conditions.find((one) => one.type === type);
      // Nobody can say whether a node is grey in its first five minutes.
      const isUndecided = type === "GreyNode" && condition?.status === "Unknown";
      return condition?.status === "False" || isUndecided ? [] : `${name} ${type} ${condition?.status}`;
    }),
    ...(spec.taints ?? []).map(({ key }) => `${name} ${key} taint`),
  ]);
}
const blame = async () => (await marks()).filter((mark) => !mark.endsWith("Unknown"));

/** A change to a node, as the command that makes it and the one that takes it back. */
const filter = (number, rule, table = "raw") =>
  ["-I", "-D"].map((verb) => [number, `iptables -w -t ${table} ${verb} ${rule} -j DROP`]);
const route = (number, what) => ["add", "del"].map((verb) => [number, `ip route ${verb} ${what}`]);
const mtu = (number, bytes) => [bytes, 1500].map((size) => [number, `ip link set eth0 mtu ${size}`]);
const cut = (inside) => {
  const outside = NUMBERS.filter((number) => !inside.includes(number)).map(addressesOf);
  return inside.flatMap((number) => [
    filter(number, `PREROUTING -i eth0 -s ${outside}`),
    filter(number, `POSTROUTING -o eth0 -d ${outside}`, "mangle"),
  ]);
};

/** Resolves with the function that mends it. */
async function breakWith(changes) {
  const run = (step) =>
    Promise.all(changes.map((change) => onNode(nameOf(change[step][0]), ...change[step][1].split(" "))));
  let mended;
  const mend = () => {
    mended ??= run(1);
    return mended;
  };
  cleanUp(mend);
  await run(0);
  return mend;
}

async function givenVerdicts() {
  const log = await kubectl(["-n", "picket", "logs", "deployment/picket-metrics-api"]);
  const given = log.split("\n").filter((line) => line.includes("the mesh has a verdict"));
  return given.map((line) => JSON.parse(line)).map(({ kind, subject }) => `${kind} ${subject}`);
}

/** The changes give this verdict and no other at any moment, and all is as before once they are taken back. */
async function expectVerdict(changes, wanted, condition, meanwhile = async () => {}) {
  const before = await givenVerdicts();
  const startMs = performance.now();
  const mend = await breakWith(changes);
  await expect.poll(verdicts, SOON).toEqual([wanted]);
  const foundMs = performance.now();
  const node = wanted.split(" ")[1];
  await expect
    .poll(blame, SOON)
    .toEqual(condition ? [`${node} ${condition} True`, `${node} picket.dev/${condition} taint`] : []);
  await meanwhile();
  await mend();
  const mendedMs = performance.now();
  await expect.poll(verdicts, SOON).toEqual([]);
  console.log(
    `${wanted}: found in ${Math.round(foundMs - startMs)} ms, cleared in ${Math.round(performance.now() - mendedMs)} ms`,
  );
  await expect.poll(marks, SOON).toEqual([]);
  expect(await givenVerdicts()).toEqual([...before, wanted]);
}

function webServers(namespace, name, nodeSelector = {}) {
  const readinessProbe = { tcpSocket: { port: 8080 }, periodSeconds: 3, timeoutSeconds: 2 };
  const container = {
    name: "web",
    image: "localhost/busybox:lab",
    command: ["httpd", "-f", "-p", "8080"],
    readinessProbe,
  };
  const labels = { app: name };
  const pod = { terminationGracePeriodSeconds: 0, nodeSelector, containers: [container] };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } };
  return { apiVersion: "apps/v1", kind: "DaemonSet", metadata: { name, namespace }, spec };
}

beforeAll(async () => {
  await apply(NAME_SERVER_SLICE);
  const rules = { name: "picket-taint-rules", namespace: "picket", behavior: "replace", files: ["rules.yaml"] };
  const overlay = overlayOf("single", {
    components: ["mesh", "taints"],
    patches: [ON_FIRST_NODE],
    configMapGenerator: [rules],
    files: { "rules.yaml": JSON.stringify({ npc: RULES }) },
  });
  await install(overlay);
  await vi.waitFor(async () => expect(await marks()).toEqual([]), SLOW);
});

test("a sound cluster has every link up, with the rights that the component gives", async () => {
  const picketMesh = async () => (await runPicket(["mesh", "--server", await portForward()])).stdout;
  await expect.poll(picketMesh, SOON).toMatch(/zone-a +zone-b +4 up +4 up .*nothing broken\. Nodes reporting: 6 of 6/s);
  expect(await series("picket_mesh_zone_links")).toHaveLength(18);
  expect((await series("picket_fault")).filter(({ labels }) => labels.kind === "Mesh")).toEqual([]);
  expect([await refusals(), await givenVerdicts()]).toEqual([[], []]);
});

test("a node that stays Ready while it is cut off from the others, and from the bus", async () => {
  await expectVerdict(cut([6]), "node lab-node-6", "HostNetworkProblem", async () => {
    expect(await kubectl(["get", "node", nameOf(6)])).toMatch(/ Ready /);
    expect(await kubectl(["get", "events", "--field-selector", `involvedObject.name=${nameOf(6)}`])).toContain(
      "observers fail to reach it",
    );
  });
});

test("a node with a wrong route to its pods, which picket why and the incident give as the cause", async () => {
  const namespace = await createNamespace();
  const service = { selector: { app: "web" }, ports: [{ port: 8080 }] };
  await apply(webServers(namespace, "web", { "kubernetes.io/hostname": nameOf(5) }), {
    apiVersion: "v1",
    kind: "Service",
    metadata: { namespace, name: "web" },
    spec: service,
  });
  await kubectl(["-n", namespace, "rollout", "status", "daemonset/web"]);
  await applyProbe(namespace, "web", [`web.${namespace}.svc.cluster.local:8080`], { module: "tcp_connect" });
  const server = await portForward();
  const picket = async (...args) => (await runPicket([...args, "--server", server])).stdout;
  await expect.poll(() => picket("status", "-n", namespace), SOON).toContain("1 passing");

  await expectVerdict(
    [route(5, "blackhole 10.245.5.0/25")],
    "pod-network lab-node-5",
    "PodNetworkProblem",
    async () => {
      await expect.poll(() => picket("why", `${namespace}/web`), SOON).toMatch(/lab-node-5.*PodNetworkProblem/s);
      await expect.poll(() => picket("incidents"), SOON).toMatch(/lab-node-5.*PodNetworkProblem/);
    },
  );
});

test("a node on which no new connection to a Service gets through", async () => {
  const noServices = filter(4, "OUTPUT -d 10.96.0.0/12 -m conntrack --ctstate NEW", "mangle");
  await expectVerdict([noServices], "services lab-node-4", "ServiceRoutingProblem");
});

test("a node whose lookups are dropped", async () => {
  await expectVerdict([filter(3, "OUTPUT -p udp --dport 53")], "dns lab-node-3", "DNSProblem");
});

test("a node whose MTU is smaller than the others'", async () => {
  await expectVerdict([mtu(2, 1400)], "mtu lab-node-2", "MTUProblem");
});

test("a cut between zones blames no node", async () => {
  await expectVerdict(cut([3, 6]), "zone zone-c", undefined, async () => {
    // Until their reports are overdue, the nodes of the zone still count as observers.
    const reporting = async () =>
      select(await series("picket_mesh_nodes_reporting"), "picket_mesh_nodes_reporting", { zone: "zone-c" });
    await expect.poll(reporting, SOON).toMatchObject([{ value: 0 }]);
    expect([await verdicts(), await blame()]).toEqual([["zone zone-c"], []]);
  });
});

test("a node whose pods fail their probes while their siblings pass is grey", async () => {
  const namespace = await createNamespace();
  await apply(webServers(namespace, "cart"), webServers(namespace, "search"));
  await expect
    .poll(async () => (await kubectl(["get", "pods", "-n", namespace])).match(/1\/1/g)?.length, SOON)
    .toBe(12);
  await expectVerdict([filter(4, "OUTPUT -p tcp --dport 8080")], "node lab-node-4", "GreyNode");
});

// Links stay in doubt for a few seconds after their verdict has ended, so this test must not follow the cut between zones.
test("when most of the network fails, no node is blamed", async () => {
  const changes = NUMBERS.map((number) => filter(number, "PREROUTING -p tcp --dport 19903"));
  await expectVerdict(changes, "network cluster");
});
