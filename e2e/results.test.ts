import { writeFaults } from "@picket/bus/faults";
import { startCheckWriter } from "@picket/bus/testing";
import { Wakeup } from "@picket/service/tasks";
import { background, freePort, openBus, startNats, startPicket } from "@picket/testkit";
import { beforeAll, expect, test, vi } from "vitest";
import { call, secureAddressIn } from "../services/metrics-api/src/kubernetes/testing/client.ts";
import { startStandInCluster } from "../services/metrics-api/src/kubernetes/testing/cluster.ts";
import { setProbe, statusClient } from "../services/metrics-api/src/kubernetes/testing/results.ts";

// What a real cluster cannot be made to show quickly. e2e/results.cluster.test.ts has the rest.

const TABLE = { accept: "application/json;as=Table;v=v1;g=meta.k8s.io" };
const FAULTS = [
  { kind: "File", name: "/etc/probes/secret-plan.yaml", reason: "invalid_file", detail: "not YAML" },
  { kind: "Service", name: "operator", reason: "watch_failed", detail: "cannot list Probes in payroll" },
  {
    kind: "Probe",
    namespace: "faulty",
    name: "web",
    reason: "duplicate_series",
    detail: "the Probe payroll/db has it",
  },
];

let cluster;
let checks;
let api;

async function startApi(natsUrl) {
  const tls = ["--secure-listen=127.0.0.1:0", `--tls-cert=${cluster.certFile}`, `--tls-key=${cluster.keyFile}`];
  const picket = await startPicket(["metrics-api", `--nats=${natsUrl}`, `--kubeconfig=${cluster.kubeconfig}`, ...tls]);
  const address = secureAddressIn(picket.lines);
  return { ...statusClient(address, cluster), address };
}

const itemsIn = async (namespace) => (await api.get(`namespaces/${namespace}/targets`)).body.items;
const namesIn = async (namespace) => (await itemsIn(namespace))?.map(({ metadata }) => metadata.name);
const versionOf = async (namespace) => (await api.get(`namespaces/${namespace}/targets`)).body.metadata.resourceVersion;
const told = (watch) => () => watch.events.map(({ type, object }) => `${type} ${object.spec?.target ?? object.code}`);

async function setAndWait(key, targets, more = {}) {
  const [namespace] = key.split("/");
  const before = await versionOf(namespace);
  setProbe(checks, key, targets, more);
  await vi.waitUntil(async () => (await versionOf(namespace)) !== before, 30_000);
}

beforeAll(async () => {
  const nats = await startNats();
  cluster = await startStandInCluster();
  cluster.allows = ({ user, resourceAttributes: { group, resource } = {} }) =>
    user === "reader" ||
    (group === "status.picket.dev" && (resource === user || !["targets", "incidents"].includes(user)));
  const { bus } = openBus(nats);
  background((signal) =>
    writeFaults(bus, "operator", () => ({ faults: FAULTS, complete: true }), new Wakeup(), signal),
  );
  [checks, api] = await Promise.all([startCheckWriter(bus), startApi(nats.url)]);
  checks.markComplete();
  await vi.waitUntil(async () => (await namesIn("faulty"))?.length, 30_000);
});

test("until the state has been read, discovery answers and everything else is a 503", async () => {
  const cutOff = await startApi(`nats://127.0.0.1:${await freePort()}`);
  await expect
    .poll(async () => (await cutOff.get("")).body.resources)
    .toMatchObject([
      { name: "targets", namespaced: true, verbs: ["get", "list"] },
      { name: "incidents", namespaced: true, verbs: ["get", "list"] },
    ]);
  const routes = ["targets", "overview", "why&name=a", "uptime", "incidents"].map((route) => `targets?api=${route}`);
  for (const path of ["targets", "targets/a", "targets?watch=1", "incidents", "incidents/a", ...routes]) {
    expect([path, (await cutOff.get(`namespaces/shop/${path}`)).status]).toEqual([path, 503]);
  }
});

test("bootstrap can ask whether a group is served, with no login", async () => {
  await expect.poll(async () => (await call(api.address, "/readyz/status.picket.dev")).body).toBe("ok");
  expect((await call(api.address, "/readyz/later.picket.dev")).status).toBe(401);
});

test("names are valid and distinct, and outlast edits of labels, interval and module", async () => {
  const long = `https://shop.example/${"a/".repeat(200)}`;
  const targets = [
    "https://Shop.Example/cart?token=1",
    "http://web.shop.svc.cluster.local:80/login",
    "中文",
    `${long}1`,
    `${long}2`,
  ];
  const probe = `names/${"very.long-".repeat(20)}name`;
  setProbe(checks, probe, targets);
  await expect.poll(() => namesIn("names")).toHaveLength(5);
  const names = await namesIn("names");
  expect(new Set(names).size).toBe(5);
  for (const name of names) expect(name).toMatch(/^[a-z\d][-a-z\d]{0,61}[a-z\d]$/);
  expect(names).toContainEqual(expect.stringMatching(/^very-long-very-long-shop-example-cart-\w{5}$/));

  expect(names).toContainEqual(expect.stringContaining("-web-shop-80-login-"));

  const edited = targets.map((target) => ({
    location: "default",
    intervalMs: 7_200_000,
    task: { target, module: "tcp_connect", timeoutMs: 1000 },
    labels: { job: "new", instance: target },
  }));
  const owner = { kind: "Probe", namespace: "names", name: probe.split("/")[1] };
  checks.set(owner, edited);
  await expect
    .poll(async () => (await itemsIn("names")).map(({ spec }) => spec.module))
    .toEqual(Array(5).fill("tcp_connect"));
  expect(await namesIn("names")).toEqual(names);

  checks.set(owner, [edited[0], { ...edited[0], labels: { job: "again" } }]);
  await expect.poll(() => namesIn("names")).toHaveLength(2);
  expect(new Set(await namesIn("names")).size).toBe(2);
});

test("pages give each object once, also when the one that ended a page has gone", async () => {
  const targets = Array.from({ length: 12 }, (_, index) => `host-${index}`);
  setProbe(checks, "pages/web", targets);
  await expect.poll(() => namesIn("pages")).toHaveLength(12);
  const everything = (await api.get("targets")).body.items.map(({ metadata }) => metadata.name);
  const pages = await api.pages("targets?limit=5");
  expect(pages.flatMap(({ items }) => items.map(({ metadata }) => metadata.name))).toEqual(everything);

  const { metadata } = (await api.get("namespaces/pages/targets?limit=3")).body;
  await setAndWait("pages/web", targets.toSpliced(2, 1));
  const rest = (await api.get(`namespaces/pages/targets?continue=${metadata.continue}`)).body;
  expect(rest.items.map(({ spec }) => spec.target)).toEqual(targets.slice(3));
  // A token moves nobody out of the namespace that RBAC was asked about.
  expect((await api.get(`namespaces/nothing/targets?continue=${metadata.continue}`)).body.items).toEqual([]);
});

test.for([
  ["targets?continue=nonsense", "not the token of an earlier page"],
  ["targets?limit=-1", "limit must be a whole number"],
  ["targets?labelSelector=a%3D(", "not a label selector"],
  ["incidents?fieldSelector=spec.x%3D1", "use metadata.name"],
  ["targets?api=../metrics", "a route of the JSON API"],
  ["targets?watch=1&sendInitialEvents=true", "list, and then watch"],
])("%s is a 400 that says why", async ([path, message]) => {
  expect((await api.get(path)).body).toMatchObject({ code: 400, message: expect.stringContaining(message) });
});

test("a route with a hyphen in its name, which picket replay asks for, is passed on", async () => {
  await expect
    .poll(async () => (await api.get("targets?api=node-states", "reader")).body)
    .toMatchObject({ states: [] });
  expect((await api.get("targets?api=notify-test&receiver=a", "reader")).status).toBe(405);
});

test("a cell holds no control character, and a label only what Kubernetes allows", async () => {
  await setAndWait("text/web", ["a\u001b[2J\u202eb"], { labels: { job: "probe/text/web", team: "a" } });
  const [{ cells, object }] = (await api.get("namespaces/text/targets", "alice", TABLE)).body.rows;
  expect([cells[5], object.metadata.labels]).toEqual(["a [2J b", { team: "a", "picket.dev/probe": "web" }]);
});

test("a watch misses nothing that happened since its list", async () => {
  const watchFrom = (version) => api.watch(`namespaces/watched/targets?resourceVersion=${version}`);
  await setAndWait("watched/web", ["a"]);
  const listed = await versionOf("watched");
  const [atOnce, fromStart] = await Promise.all([watchFrom(listed), watchFrom("0")]);
  await setAndWait("watched/web", ["a"], { probeLabels: '{"team": "new"}' });
  const afterEdit = await watchFrom(listed);
  await expect.poll(told(atOnce)).toEqual(["MODIFIED a"]);
  await expect.poll(told(fromStart)).toEqual(["ADDED a", "MODIFIED a"]);

  await setAndWait("watched/web", ["b"]);
  await expect.poll(() => told(afterEdit)().sort()).toEqual(["ADDED b", "DELETED a", "MODIFIED a"]);
  const tooLate = await watchFrom(listed);
  await tooLate.ended;
  expect(told(tooLate)()).toEqual(["ERROR 410"]);
});

test("watches are bounded in time, in number and in size", async () => {
  const path = "namespaces/nothing/targets?";
  await (await api.watch(`${path}timeoutSeconds=1`, "bob")).ended;
  const open = await Promise.all(Array.from({ length: 11 }, () => api.watch(path, "bob")));
  expect(open.map(({ status }) => status).sort()).toEqual([...Array(10).fill(200), 429]);
  for (const watch of open) watch.close();
  await expect.poll(async () => (await api.watch(path, "bob")).status).toBe(200);

  setProbe(
    checks,
    "large/web",
    Array.from({ length: 2001 }, (_, index) => `host-${index}`),
  );
  await expect.poll(() => versionOf("large")).toBe("1");
  expect((await api.get("namespaces/large/targets?watch=1")).body.message).toContain("at most 2000 targets; narrow it");
  expect((await api.watch("namespaces/large/targets?fieldSelector=status.state%3Dfailing")).status).toBe(200);
});

test("a tenant sees their own Probe's fault, and none of a file, a service or another namespace", async () => {
  const paths = ["targets", "targets?api=targets", "targets?api=overview", "targets?api=why&name=web"];
  for (const path of paths) {
    const text = JSON.stringify((await api.get(`namespaces/faulty/${path}`)).body);
    expect(text).toContain("the Probe of another namespace has it");
    expect(text).not.toMatch(/payroll|secret-plan|watch_failed/);
  }
});

test.for([
  ["incidents", "incidents?api=targets", 'list resource "targets"'],
  ["targets", "targets?api=incidents", 'list resource "incidents"'],
  ["alice", "targets?api=healthchecks", 'list resource "healthchecks"'],
  ["alice", "targets?api=faults", '"/picket/api"'],
  ["alice", "targets?api=targets&cluster=edge", '"/picket/api"'],
])("the user %s is refused %s, for want of %s", async ([user, path, right]) => {
  const { body } = await api.get(`namespaces/faulty/${path}`, user);
  expect(body).toMatchObject({ code: 403, message: expect.stringContaining(right) });
});
