import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startChild } from "@picket/programs";
import { cleanUp, PICKET, ROOT, runPicket, startNats, tempDir, writeTemp } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { apply, createNamespace, kubectl, LAB_ADDRESS, labDir } from "@picket/testkit/cluster";
import { beforeAll, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { secureAddressIn } from "../services/metrics-api/src/kubernetes/testing/client.ts";
import { fakeNode } from "../services/node-agent/src/problems/testing/node.ts";
import { startAgent } from "./testing/agent.ts";
import { applyForNow, registerApis } from "./testing/aggregation.ts";
import { startBrowser } from "./testing/browser.ts";
import { pod, startReady } from "./testing/health-checks.ts";
import { applyProbe, get } from "./testing/installation.ts";

// Two teams in one cluster. The shop's pod fails on a sick node, and the other team probes the shop's Service too.
// The tests of this file build on each other.

const API = "/apis/status.picket.dev/v1alpha1";
const PATIENT = { timeout: 90_000, interval: 250 };
const KERNEL_LINE = "INFO: task dockerd:77 blocked for more than 120 seconds.";

let shop;
let other;
let url;
let node;
let server;
/** The kubeconfig of each person. */
const people = {};

const kubectlAs = (person, ...args) => kubectl([`--kubeconfig=${people[person]}`, ...args]);
const picketAs = (person, ...args) => runPicket(args, { KUBECONFIG: people[person] });
const itemsAs = async (person, ...args) => JSON.parse(await kubectlAs(person, "get", ...args, "-o=json")).items;
const labConfig = () => parse(readFileSync(join(labDir(), "kubeconfig"), "utf8"));

/** A kubeconfig whose context is in `namespace`, for an account that `bind` has given its rights. */
async function addPerson(name, namespace, bind) {
  await kubectl(["create", "serviceaccount", name, "-n", namespace]);
  await bind(`--serviceaccount=${namespace}:${name}`);
  const config = labConfig();
  config.users[0].user = { token: (await kubectl(["create", "token", name, "-n", namespace])).trim() };
  config.contexts[0].context.namespace = namespace;
  people[name] = writeTemp("kubeconfig", JSON.stringify(config));
}

const inNamespace = (namespace, role) => (account) =>
  kubectl(["create", "rolebinding", role, "-n", namespace, `--clusterrole=${role}`, account]);
const everywhere = (role) => (account) => {
  cleanUp(() => kubectl(["delete", "clusterrolebinding", `${shop}-${role}`]));
  return kubectl(["create", "clusterrolebinding", `${shop}-${role}`, `--clusterrole=${role}`, account]);
};

/** Starts a command that goes on until the test ends, and gives the lines that it has printed so far. */
function follow(person, ...command) {
  const lines = [];
  const env = { PATH: process.env.PATH, HOME: tempDir(), KUBECONFIG: people[person] };
  const child = startChild(command, (line) => lines.push(line), env);
  cleanUp(() => child.stop());
  return () => lines.join("\n");
}

async function openAs(person, newPage) {
  const output = follow(person, process.execPath, PICKET, "open");
  const address = await vi.waitUntil(() => /^http:\S+$/m.exec(output())?.[0], PATIENT);
  const view = await newPage(address);
  view.page.on("response", (response) => response.ok() || view.faults.push(`${response.status()} ${response.url()}`));
  const settled = () => view.page.locator("[aria-busy=true], [role=alert]").count();
  const visit = async (name, expected) => {
    await view.page.getByRole("link", { name }).first().click();
    await expect.poll(view.text).toMatch(expected);
    await expect.poll(settled).toBe(0);
  };
  return { ...view, visit, tabs: () => view.page.locator("header nav a").allInnerTexts() };
}

beforeAll(async () => {
  [shop, other] = await Promise.all([createNamespace("shop"), createNamespace("other")]);
  const [nats, platform, ca] = await Promise.all([
    startNats(),
    createNamespace("platform"),
    makeCertificate({ subject: "CN=picket-ca", ca: true }),
  ]);
  const serving = await makeCertificate({ subject: "CN=metrics", issuer: ca, names: [`metrics.${platform}.svc`] });
  const dir = tempDir({ cert: serving.cert, key: serving.key });
  const shipped = (file) => readFileSync(join(ROOT, "deploy/base", file), "utf8").split("\n---\n")[0];
  await applyForNow(["status-reader.yaml", "reader.yaml"].map(shipped).join("\n---\n"));
  const backend = pod("backend", { script: "echo ok > /tmp/index.html; httpd -p 8080 -h /tmp" });
  const spec = { selector: { app: "backend" }, ports: [{ port: 8080 }] };
  await apply(
    { ...backend, metadata: { ...backend.metadata, namespace: shop } },
    { apiVersion: "v1", kind: "Service", metadata: { name: "storefront", namespace: shop }, spec },
  );
  url = `http://${(await get("service", "storefront", "-n", shop)).spec.clusterIP}:8080/`;

  const bus = `--nats=${nats.url}`;
  const tls = [`--secure-listen=${LAB_ADDRESS}:0`, `--tls-cert=${dir}/cert`, `--tls-key=${dir}/key`];
  node = fakeNode();
  const startApi = async () => {
    server = await startReady("metrics-api", bus, ...tls);
    await registerApis(["v1alpha1.status.picket.dev"], platform, secureAddressIn(server.lines).split(":")[1], ca);
  };
  await Promise.all([
    startApi(),
    startReady("prober", bus),
    startReady("operator", bus, `--namespace=${shop}`, `--namespace=${other}`),
    startReady("recorder", bus, `--probes=${tempDir()}`),
    startAgent(node, { args: [bus, "--node-name=lab-node", `--data-dir=${tempDir()}`] }),
    addPerson("owner", shop, inNamespace(shop, "admin")),
    addPerson("podless", shop, inNamespace(shop, "picket-status-reader")),
    addPerson("neighbour", other, inNamespace(other, "view")),
    addPerson("auditor", platform, everywhere("view")),
    addPerson("reader", platform, everywhere("picket-reader")),
  ]);
  await vi.waitFor(() => fetch(url, { signal: AbortSignal.timeout(1000) }), PATIENT);
  await applyProbe(shop, "web", [url, `${url}?page=2`], { interval: "1s", jobName: "site" }, { team: "checkout" });
  await applyProbe(shop, "typo", [url], { module: "http_2xx", metricRelabelings: [{ regex: "(", action: "drop" }] });
  await applyProbe(other, "peek", [`${url}?from=afar`], { interval: "1s" });
  const states = async () => (await get("targets", "-A")).items.map(({ status }) => status.state).sort();
  await vi.waitFor(async () => expect(await states()).toEqual(["error", "passing", "passing", "passing"]), PATIENT);
}, 180_000);

test("a namespace's admin sees its targets and its invalid Probe with kubectl, in every usual way", async () => {
  const table = () => kubectlAs("owner", "get", "targets");
  await expect
    .poll(table)
    .toMatch(/^NAME +STATE +REASON +SINCE +UPTIME +TARGET\n.*\nweb-[-\d]+-\w{5} +passing +- +\d+s +100% +http:/);
  expect(await kubectlAs("owner", "get", "targets", "-o=wide")).toMatch(
    /MODULE +LOCATION +TOOK +DETAIL\ntypo-invalid-probe-\w{5} +error +invalid_probe .*spec.metricRelabelings/,
  );
  const names = (await itemsAs("owner", "targets")).map(({ metadata }) => metadata.name);
  const [typo, web] = names;
  const selected = async (...flags) =>
    (await itemsAs("owner", "targets", ...flags)).map(({ metadata }) => metadata.name);
  const [paged, byLabel, byName, described] = await Promise.all([
    selected("--chunk-size=1"),
    selected("-l", "team=checkout,job=site"),
    selected(`--field-selector=metadata.name=${typo}`),
    kubectlAs("owner", "describe", "target", web),
  ]);
  expect({ paged, byLabel, byName }).toEqual({ paged: names, byLabel: names.slice(1), byName: [typo] });
  expect(described).toMatch(/Kind: +Target.*Module: +http_2xx.*State: +passing/s);
  await expect(kubectlAs("owner", "get", "target", "none")).rejects.toThrow('"none" not found');
  await expect(kubectl(["delete", "target", web, "-n", shop])).rejects.toThrow("can only be read");
  expect(await kubectlAs("auditor", "get", "targets", "-A", "--chunk-size=2", "--no-headers")).toMatch(
    new RegExp(`^${other} +peek-.*\n(${shop} .*\n){3}$`),
  );
});

test("an outage shows in a watch, and is an incident in each namespace that tells only of its own targets", async () => {
  const watched = follow("owner", "kubectl", "get", "targets", "-l", "team=checkout", "--watch");
  const followed = follow("owner", process.execPath, PICKET, "watch");
  await expect.poll(watched).toContain("passing");
  await expect.poll(followed).toContain(`Watching the namespace ${shop}`);
  node.log(KERNEL_LINE);
  await kubectl(["exec", "-n", shop, "backend", "--", "rm", "/tmp/index.html"]);
  await expect.poll(watched, PATIENT).toMatch(/passing.*\n.*passing.*\n.*failing +status.*\n.*failing +status/);
  await expect.poll(followed).toMatch(/failing .*the status is 404/);

  const incidents = () => itemsAs("reader", "incidents", "-A");
  const cause = { kind: "node", text: "the node lab-node has KernelDeadlock" };
  await expect.poll(incidents, PATIENT).toMatchObject([
    { metadata: { namespace: other }, status: { cause, targetCount: 1 } },
    { metadata: { namespace: shop }, status: { cause, targetCount: 2 } },
  ]);
  expect(await kubectlAs("owner", "get", "incidents")).toMatch(
    /^NAME +STATE +REASON +SINCE +LASTED +TARGETS +CAUSE\n\w{12} +open +status .* and 1 more +a node that its pods need has a problem\n$/,
  );
});

/** All that a person can get from the group about one namespace, with the refusals. */
async function allSeenBy(person, namespace) {
  const base = `${API}/namespaces/${namespace}`;
  const ask = (path) => kubectlAs(person, "get", "--raw", `${base}/${path}`).catch(({ message }) => message);
  const everyTarget = (await (await fetch(`${server.url}/api/v1/targets`)).json()).targets;
  const [incident] = (await (await fetch(`${server.url}/api/v1/incidents`)).json()).incidents;
  const routes = ["overview", "targets", "why&name=http", "uptime", "incidents", `incident&id=${incident.id}`, "pods"];
  const paths = [
    "targets",
    "incidents",
    ...routes.map((route) => `targets?api=${route}`),
    ...everyTarget.flatMap(({ id }) => [`targets?api=target&id=${id}`, `targets?api=uptime&id=${id}`]),
    `targets?api=uptime&namespace=${shop}`,
  ];
  return (await Promise.all(paths.map(ask))).join("\n");
}

test("a second namespace can neither get nor infer anything of the first, though it probes its Service", async () => {
  const refused = [
    ["targets", "-n", shop],
    ["incidents", "-n", shop],
    ["targets", "-A"],
  ];
  for (const args of refused) await expect(kubectlAs("neighbour", "get", ...args)).rejects.toThrow("Forbidden");
  const seen = await allSeenBy("neighbour", other);
  expect(seen).toContain("from=afar");
  expect(seen).toContain("the cause is unknown");
  expect(seen).not.toMatch(new RegExp(`${shop}|storefront|backend|page=2|typo|lab-node|dockerd|Not Found|"node"`));
  expect(seen.match(/"targetCount":\d+/g).filter((count) => count !== '"targetCount":1')).toEqual([]);
});

test("evidence goes as far as a person's rights: to their pods, and to a kernel's lines only for a reader", async () => {
  const [owner, podless, reader, seen] = await Promise.all([
    picketAs("owner", "why", "web"),
    picketAs("podless", "why", "web"),
    picketAs("reader", "why", `${shop}/web`),
    allSeenBy("owner", shop),
  ]);
  expect(owner.stderr).toMatch(new RegExp(`^Reading the namespace ${shop} of the context \\S+ \\(https://`));
  expect(owner.stdout).toMatch(/storefront → 1 pod\n +\* the node lab-node has reported a problem.*\nbackend +ready/s);
  expect(seen).not.toMatch(new RegExp(`${other}|peek|afar|dockerd|KernelDeadlock`));
  expect(podless.stdout).toContain(`No pods are shown, because you may not list pods in the namespace ${shop}.`);
  expect(podless.stdout).not.toMatch(/backend|lab-node/);
  expect(reader.stdout).toContain(KERNEL_LINE);
});

test("the command reads with a person's rights, and a refusal names the right that is missing", async () => {
  const [status, uptime, incidents, top, elsewhere, problems, allProblems, all] = await Promise.all([
    picketAs("owner", "status"),
    picketAs("owner", "uptime"),
    picketAs("owner", "incidents"),
    picketAs("owner", "top", "pods"),
    picketAs("owner", "status", "-n", other),
    picketAs("auditor", "problems"),
    picketAs("reader", "problems"),
    picketAs("auditor", "status", "-A"),
  ]);
  expect(status.stdout).toContain("2 failing, 1 error\n");
  expect(uptime.stdout).toMatch(/\/web +http\S+ +[\d.]+% .*TOTAL DOWN/s);
  expect(incidents.stdout).toMatch(/open .* and 1 more +a node that/);
  expect(top).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('list resource "pods" in API group "metrics.k8s.io"'),
  });
  expect(elsewhere).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/cannot list resource "targets".*roles view/),
  });
  expect(problems).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"\/picket\/api".*ClusterRole picket-reader/),
  });
  expect(allProblems.stdout).toMatch(/lab-node +KernelDeadlock +True/);
  expect(all.stdout).toContain("3 failing, 1 error\n");
});

test("it finds ~/.kube/config, a context and an exec plugin, and a server on the usual port comes first", async () => {
  const config = JSON.parse(readFileSync(people.owner, "utf8"));
  const credential = { apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential" };
  const login = writeTemp(
    "login",
    `#!/bin/sh\necho '${JSON.stringify({ ...credential, status: config.users[0].user })}'\n`,
  );
  chmodSync(login, 0o755);
  config.users[0].user = { exec: { apiVersion: credential.apiVersion, command: login } };
  config.contexts.push({ name: "next-door", context: { ...config.contexts[0].context, namespace: other } });
  const env = { KUBECONFIG: "", HOME: tempDir({ ".kube/config": JSON.stringify(config) }) };
  expect((await runPicket(["status"], env)).stdout).toContain("2 failing, 1 error\n");

  // The test cluster has a loopback of its own.
  await startReady("metrics-api", "--listen=127.0.0.1:9720", `--nats=${(await startNats()).url}`, "--kubeconfig=");
  const [local, named] = await Promise.all([
    runPicket(["status"], env),
    runPicket(["status", "--context=next-door"], env),
  ]);
  expect(local).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Reading http://127.0.0.1:9720, which is up"),
  });
  expect(named.stderr).toMatch(new RegExp(`^Reading the namespace ${other} of the context next-door.*forbidden`, "s"));
});

test("picket open shows a team its namespace with no panel in error, and a reader the whole page", async () => {
  const newPage = await startBrowser();
  const [team, whole] = await Promise.all([openAs("owner", newPage), openAs("reader", newPage)]);
  await expect.poll(team.text).toMatch(/^2 targets failing, 1 error.*a node that its pods need/s);
  expect(await team.text()).not.toMatch(/Picket itself|afar|lab-node/);
  expect(await team.tabs()).not.toContain("Nodes");
  await team.shoot("team-overview");
  await team.visit("Targets", /3 in all/);
  await team.visit("page=2", /The pods behind it.*backend.*Uptime/s);
  await team.shoot("team-target");
  await team.visit("Incidents", /Downtime by cause/);
  await team.visit("A node that its pods need", /Affected targets\s+2 targets/);
  await team.visit("Budgets", /No target has an objective/);
  expect(team.faults).toEqual([]);

  await expect.poll(whole.text).toMatch(/^3 targets failing.*Sick and tainted nodes.*Picket itself/s);
  await whole.visit("Nodes", /KernelDeadlock/);
  expect(whole.faults).toEqual([]);
});

test("a namespace that has targets and incidents can be deleted", async () => {
  await kubectl(["delete", "namespace", other, "--timeout=60s"]);
  await expect.poll(() => kubectl(["get", "targets", "-A"])).not.toContain(other);
});
