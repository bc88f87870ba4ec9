import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanUp, openBus, scrape, valueIn, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl, lab, labDir } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { eventsOf, get, installCrd, remove } from "./testing/cluster-objects.ts";
import { probeObject, startProbing, staticTargets } from "./testing/probing.ts";

const CRD = "crd/probes.monitoring.coreos.com";

/** Names never leave the machine: whatever the URL, the loopback target is asked. */
const toLoopback = (target) => [{ targetLabel: "__param_target", replacement: target.url }];

const ingress = (namespace, name, spec, labels = {}) => ({
  apiVersion: "networking.k8s.io/v1",
  kind: "Ingress",
  metadata: { namespace, name, labels },
  spec,
});

beforeAll(() => remove(CRD));

test("the CRD is installed, and then series follow kubectl", async () => {
  const [probing, namespace] = await Promise.all([startProbing(), createNamespace()]);
  const { startOperator, passing, series, target } = probing;
  cleanUp(() => remove(CRD));
  const operator = await startOperator();
  expect(operator.lines.filter(({ level }) => level !== "info")).toEqual([]);
  const web = (path, spec = {}) =>
    probeObject("web", { interval: "10s", targets: staticTargets(target.url + path), ...spec }, { namespace });

  const timed = async (what, change, paths) => {
    await change();
    const startMs = performance.now();
    await expect.poll(() => passing("instance"), { interval: 20 }).toEqual(paths.map((path) => target.url + path));
    const tookMs = performance.now() - startMs;
    // A prober that stalls on a busy machine does not count its run, and the series waits for the next.
    const lost = valueIn(await series(), "picket_probe_not_measured_total") ?? 0;
    console.log(`${what} showed ${tookMs.toFixed(0)} ms after kubectl returned, with ${lost} runs not measured`);
  };
  await timed("a new Probe", () => apply(web("/first")), ["/first"]);
  await timed("an edit", () => apply(web("/second", { fromTheFuture: { a: [1] } })), ["/second"]);
  expect((await get("prb", "-n", namespace, "web")).spec.fromTheFuture).toEqual({ a: [1] });
  expect((await get("prb", "-n", namespace, "web")).spec.prober.path).toBe("/probe");
  await expect(apply(web("/third", { sampleLimit: "many" }))).rejects.toThrow("must be of type integer");
  await timed("a deletion", () => remove("-n", namespace, "probe/web"), []);
});

test("what is wrong becomes one Event, and a CRD that is there is left as it is", async () => {
  const [{ startOperator, passing, target }, namespace] = await Promise.all([startProbing(), createNamespace()]);
  await installCrd("monitoring.coreos.com", "Probe");
  const { metadata } = await get(CRD);
  const flags = ["--prober-location=blackbox:9115=default"];
  const operator = await startOperator(...flags);
  const probe = (name, spec = {}) =>
    probeObject(name, { jobName: name, targets: staticTargets(target.url), ...spec }, { namespace });
  await apply(probe("web"), probe("edited"));
  await expect.poll(passing).toEqual(["edited", "web"]);

  await apply(
    probe("edited", { jobName: "new", scrapeTimeout: "1h" }),
    probe("twin", { jobName: "web" }),
    probe("typo", { module: "http_2x" }),
    probe("dmz", { prober: { url: "dmz:9115" } }),
    probe("tls", { tlsConfig: { insecureSkipVerify: true } }),
    probe("shapeless", { targets: 7 }),
  );
  const expected = {
    web: [],
    edited: [expect.stringMatching(/^Warning InvalidProbe x1 spec.scrapeTimeout: .*keeps running/)],
    twin: [expect.stringMatching(/^Warning DuplicateSeries x1 .*\/web already/)],
    typo: [expect.stringMatching(/^Warning UnknownModule x1 spec.module: /)],
    dmz: [expect.stringMatching(/^Warning LeftAlone x1 .*--prober-location dmz:9115=/)],
    tls: [expect.stringMatching(/^Warning IgnoredField x1 spec.tlsConfig: /)],
    shapeless: [expect.stringMatching(/^Warning InvalidProbe x1 spec.targets: must be a mapping/)],
  };
  const events = async () =>
    Object.fromEntries(
      await Promise.all(Object.keys(expected).map(async (name) => [name, await eventsOf(namespace, name)])),
    );
  await expect.poll(events).toEqual(expected);
  await expect.poll(passing).toEqual(["edited", "tls", "web"]);
  expect(await kubectl(["describe", "-n", namespace, "probe/typo"])).toContain('did you mean "http_2xx"?');

  const standby = await startOperator(...flags);
  expect(valueIn(await scrape(`${standby.url}/metrics`), "picket_operator_leader")).toBe(0);
  await operator.stop();
  await expect.poll(() => standby.lines.some(({ reason }) => reason === "DuplicateSeries")).toBe(true);
  await remove("-n", namespace, "probe/web");
  await expect.poll(events).toEqual({ ...expected, twin: [expect.stringMatching(/^Normal Mended/), ...expected.twin] });
  await expect.poll(passing).toEqual(["edited", "tls", "web"]);
  expect((await get(CRD)).metadata).toEqual(metadata);
});

test("a module that holds a credential serves Picket's namespace and those that it is granted to", async () => {
  const [own, granted, stranger] = await Promise.all([createNamespace(), createNamespace(), createNamespace()]);
  const modules = writeTemp(
    "blackbox.yml",
    "modules: {open: {prober: http}, api: {prober: http, http: {bearer_token: a}}}",
  );
  const { startOperator, passing, target } = await startProbing(
    `--modules=${modules}`,
    `--module-grant=api=${granted}`,
  );
  const kubeconfig = writeTemp("kubeconfig", await kubectl(["config", "view", "--raw", "--flatten"]));
  await kubectl([`--kubeconfig=${kubeconfig}`, "config", "set-context", "--current", `--namespace=${own}`]);
  cleanUp(() => remove(CRD));
  await startOperator(`--kubeconfig=${kubeconfig}`);
  const probe = (name, namespace, module) =>
    probeObject(name, { jobName: name, module, targets: staticTargets(`${target.url}/${name}`) }, { namespace });
  await apply(probe("own", own, "api"), probe("granted", granted, "api"));
  await apply(probe("thief", stranger, "api"), probe("guess", stranger, "apx"));

  await expect.poll(passing).toEqual(["granted", "own"]);
  await expect
    .poll(() => eventsOf(stranger, "thief"))
    .toEqual([expect.stringMatching(`^Warning ModuleNotGranted .* --module-grant api=${stranger}$`)]);
  await expect.poll(() => eventsOf(stranger, "guess")).toEqual([expect.stringMatching(/ have open$/)]);
  expect(target.hits("/thief")).toEqual([]);
});

test("targets follow Ingresses, HTTPRoutes and Gateways", async () => {
  const [probing, namespace, other] = await Promise.all([startProbing(), createNamespace(), createNamespace()]);
  const { startOperator, passing, target } = probing;
  cleanUp(() => remove(CRD));
  await startOperator(`--platform-namespace=${namespace}`);
  const backend = { service: { name: "web", port: { number: 80 } } };
  const http = { paths: ["/a", undefined].map((path) => ({ path, pathType: "ImplementationSpecific", backend })) };
  const rules = [{ host: "a.svc.test", http }, { host: "x.y.svc.test" }];
  const relabelingConfigs = toLoopback(target);
  const selector = { matchExpressions: [{ key: "app.test/skip", operator: "DoesNotExist" }] };
  const wide = { selector, namespaceSelector: { matchNames: [namespace, other] }, relabelingConfigs };
  const probe = probeObject("web", { targets: { ingress: wide } }, { namespace });
  await apply(
    probe,
    ingress(namespace, "web", { rules, tls: [{ hosts: ["*.svc.test"] }] }),
    ingress(other, "far", { rules: [{ host: "far.test" }] }),
    ingress(other, "skipped", { rules: [{ host: "skipped.test" }] }, { "app.test/skip": "" }),
  );
  const urls = ["http://x.y.svc.test/", "https://a.svc.test/", "https://a.svc.test/a"];
  await expect.poll(() => passing("instance")).toEqual(["http://far.test/", ...urls]);
  expect(await passing("ingress")).toEqual(["far", "web", "web", "web"]);

  await remove("-n", other, "ingress/far");
  await expect.poll(() => passing("instance")).toEqual(urls);
  // The Gateway API is not installed yet, which must not stop the Probe from following its Ingresses.
  await kubectl(["annotate", "-n", namespace, "probe/web", "picket.dev/discover=Ingress,HTTPRoute"]);
  await kubectl(["label", "-n", namespace, "ingress/web", "app.test/skip=yes"]);
  await expect.poll(passing).toEqual([]);
  await Promise.all(["HTTPRoute", "Gateway"].map((kind) => installCrd("gateway.networking.k8s.io", kind)));
  const object = (kind, metadata, spec) => ({ apiVersion: "gateway.networking.k8s.io/v1", kind, metadata, spec });
  const gateway = (protocol, port) =>
    object("Gateway", { namespace: other, name: "edge" }, { listeners: [{ name: "only", protocol, port }] });
  const parentRefs = [{ namespace: other, name: "edge" }];
  await apply(
    gateway("HTTP", 8080),
    object("HTTPRoute", { namespace, name: "shop" }, { parentRefs, hostnames: ["shop.test"] }),
  );
  await expect.poll(() => passing("instance")).toEqual(["http://shop.test:8080/"]);
  await apply(gateway("HTTPS", 443));
  await expect.poll(() => passing("instance")).toEqual(["https://shop.test/"]);
  expect(await passing("httproute")).toEqual(["shop"]);
});

test("a Role in one namespace is enough, and a Probe that needs more is told so", async () => {
  const [{ nats, api, startOperator, passing, target }, namespace] = await Promise.all([
    startProbing(),
    createNamespace(),
  ]);
  await installCrd("monitoring.coreos.com", "Probe");
  const grant = async (resource, verbs) => {
    await kubectl(["create", "role", "-n", namespace, resource, `--resource=${resource}`, `--verb=${verbs}`]);
    const account = `--serviceaccount=${namespace}:default`;
    await kubectl(["create", "rolebinding", "-n", namespace, resource, `--role=${resource}`, account]);
  };
  await Promise.all([grant("probes", "list,watch"), grant("leases", "get,create,update,patch")]);
  const config = parse(readFileSync(join(labDir(), "kubeconfig"), "utf8"));
  config.users[0].user = { token: (await kubectl(["create", "token", "-n", namespace, "default"])).trim() };
  config.contexts[0].context.namespace = namespace;
  const kubeconfig = writeTemp("kubeconfig", JSON.stringify(config));
  const flags = [`--kubeconfig=${kubeconfig}`, `--namespace=${namespace},closed`, "--selector=picket", "--no-events"];
  const operator = await startOperator(...flags);

  const probe = (name, targets) => probeObject(name, { jobName: name, targets }, { namespace, labels: { picket: "" } });
  await apply(
    probe("static", staticTargets(target.url)),
    probe("found", { ingress: { relabelingConfigs: toLoopback(target) } }),
    ingress(namespace, "web", { rules: [{ host: "web.test" }] }),
  );
  await expect.poll(() => operator.lines.find(({ reason }) => reason === "DiscoveryFailed")?.msg).toMatch("forbidden");
  await expect.poll(passing).toEqual(["static"]);
  // Neither the Ingresses nor the closed namespace may keep a hub from offering the other checks.
  const { bus } = openBus(nats);
  const { stream, prefix } = bus.stores["checks-operator"];
  await expect.poll(() => bus.link.jsm.streams.getMessage(stream, { last_by_subj: `${prefix}=synced` })).toBeTruthy();
  const errors = async () => JSON.stringify(await (await fetch(`${api.url}/api/v1/targets?state=error`)).json());
  await expect.poll(errors).toContain("cannot list ingresses");
  await expect.poll(errors).toContain("cannot watch probes in closed");
  await grant("ingresses", "list,watch");
  await kubectl(["label", "-n", namespace, "probe/static", "picket-"]);
  await expect.poll(passing).toEqual(["found"]);
  expect(operator.lines.filter(({ msg }) => msg.includes("Event"))).toEqual([]);
});

test("probing goes on without the operator and the API server, and what changed meanwhile is noticed", async () => {
  const [{ startOperator, passing, target }, namespace] = await Promise.all([startProbing(), createNamespace()]);
  cleanUp(() => remove(CRD));
  const operator = await startOperator();
  const probe = (name) =>
    probeObject(
      name,
      { jobName: name, interval: "1s", targets: staticTargets(`${target.url}/${name}`) },
      { namespace },
    );
  await apply(probe("kept"), probe("deleted"));
  await expect.poll(passing).toEqual(["deleted", "kept"]);

  await operator.stop();
  await remove("-n", namespace, "probe/deleted");
  await apply(probe("new"));
  cleanUp(() => lab("start-api"));
  await lab("stop-api");
  const runsGoOn = async () => {
    const runs = target.hits("/kept").length;
    await expect.poll(() => target.hits("/kept").length).toBeGreaterThan(runs + 3);
    await expect.poll(passing).toEqual(["deleted", "kept"]);
  };
  await runsGoOn();
  // An operator that cannot see the cluster must not take that for an empty one.
  const restarting = startOperator();
  await runsGoOn();
  await lab("start-api");
  await restarting;
  await expect.poll(passing).toEqual(["kept", "new"]);
});
