import { describe, expect, test } from "vitest";
import { ingress, planOf, probe } from "../testing/fixtures.ts";

const finder = (config = {}, discover = undefined) =>
  probe("find", { targets: { ingress: config } }, { annotations: { "picket.dev/discover": discover } });
const urls = (object, ...routing) => planOf(object, { routing }).checks.map(({ task }) => task.target);

describe("Ingresses", () => {
  const host = (name, metadata = {}) => ingress(name, { rules: [{ host: name }] }, metadata);

  test("a Probe in Picket's namespace needs a grant for the routes of other namespaces", () => {
    const routing = [host("ours", { namespace: "picket" }), host("theirs", { namespace: "games" })];
    const requesters = (namespace) => {
      const object = probe("find", { targets: { ingress: { namespaceSelector: { any: true } } } }, { namespace });
      const { checks } = planOf(object, { routing, ownNamespace: "picket", platformNamespaces: new Set(["shop"]) });
      return Object.fromEntries(checks.map(({ labels, task }) => [labels.ingress, task.trusted ?? task.tenant]));
    };
    expect(requesters("picket")).toEqual({ ours: true, theirs: "games" });
    expect(requesters("shop")).toEqual({ ours: "shop", theirs: "shop" });
  });

  test("a team's Probe finds the routes of its own namespace alone", () => {
    const routing = [host("ours"), host("theirs", { namespace: "games" })];
    const plan = (namespaceSelector) =>
      planOf(probe("find", { targets: { ingress: { namespaceSelector } } }), { routing, ownNamespace: "picket" });
    expect(plan({ matchNames: ["shop"] }).checks.map(({ labels }) => labels.ingress)).toEqual(["ours"]);
    for (const selector of [{ any: true }, { matchNames: ["shop", "games"] }]) {
      expect(plan(selector)).toEqual({
        checks: [],
        notes: [["InvalidProbe", "spec.targets.ingress.namespaceSelector", expect.stringContaining("only there")]],
      });
    }
  });

  test("a wildcard in tls covers one label", () => {
    const rules = [{ host: "a.svc.test" }, { host: "x.y.svc.test" }, { host: "svc.test" }];
    expect(urls(finder(), ingress("web", { rules, tls: [{ hosts: ["*.svc.test"] }] }))).toEqual([
      "https://a.svc.test/",
      "http://x.y.svc.test/",
      "http://svc.test/",
    ]);
  });

  test("each path is a target with the Ingress's name and namespace, and rules see its meta labels", () => {
    const spec = { ingressClassName: "edge", rules: [{ host: "h", http: { paths: [{}, { path: "/a(/|$)" }, {}] } }] };
    const web = ingress("web", spec, { namespace: "other", annotations: { "a.test/b-c": "x" } });
    const relabelingConfigs = [
      { action: "labelmap", regex: "__meta_kubernetes_ingress_(class_name|annotation.*)" },
      { action: "labelmap", regex: "__tmp_(.*)" },
    ];
    const labels = {
      job: "probe/shop/find",
      namespace: "other",
      ingress: "web",
      class_name: "edge",
      annotation_a_test_b_c: "x",
      annotationpresent_a_test_b_c: "true",
      ingress_address: "h",
      prometheus_job_name: "probe/shop/find",
    };
    const { checks } = planOf(finder({ namespaceSelector: { any: true }, relabelingConfigs }), { routing: [web] });
    expect(checks.map((check) => check.labels)).toEqual([
      { ...labels, instance: "http://h/" },
      { ...labels, instance: "http://h/a(/|$)" },
    ]);
  });

  test.for([
    [{}, "abc"],
    [{ namespaceSelector: { any: true } }, "dabc"],
    [{ namespaceSelector: { matchNames: ["other"] } }, "d"],
    [{ selector: { matchLabels: { "x.test/k": "1" } } }, "a"],
    [{ selector: { matchLabels: { "x.test/k": "" } } }, "b"],
    [{ selector: { matchExpressions: [{ key: "x.test/k", operator: "In", values: ["1", "2"] }] } }, "a"],
    [{ selector: { matchExpressions: [{ key: "x.test/k", operator: "NotIn", values: ["1"] }] } }, "bc"],
    [{ selector: { matchExpressions: [{ key: "x.test/k", operator: "Exists" }] } }, "ab"],
    [{ selector: { matchExpressions: [{ key: "x.test/k", operator: "DoesNotExist" }] } }, "c"],
  ])("%j selects %s", ([config, names]) => {
    const all = [
      host("c"),
      host("a", { labels: { "x.test/k": "1" } }),
      host("b", { labels: { "x.test/k": "" } }),
      host("d", { namespace: "other" }),
    ];
    expect(urls(finder(config), ...all)).toEqual([...names].map((name) => `http://${name}/`));
  });

  test("a rule with no host is down under the prober's name, as in Prometheus, and is reported", () => {
    expect(planOf(finder(), { routing: [ingress("web", { rules: [{}] })] })).toMatchObject({
      checks: [{ task: { target: "" }, labels: { instance: "blackbox:9115", ingress: "web" } }],
      notes: [["InvalidTarget", "spec.targets.ingress", expect.stringContaining("Ingress shop/web")]],
    });
  });
});

describe("HTTPRoutes", () => {
  const route = (spec) => ({
    kind: "HTTPRoute",
    metadata: { name: "web", namespace: "shop" },
    spec: { parentRefs: [{ name: "edge", namespace: "infra" }], hostnames: ["a.svc.test"], ...spec },
  });
  const gateway = {
    kind: "Gateway",
    metadata: { name: "edge", namespace: "infra" },
    spec: {
      listeners: [
        { name: "plain", protocol: "HTTP", port: 80 },
        { name: "tls", protocol: "HTTPS", port: 443, hostname: "*.svc.test" },
        { name: "admin", protocol: "HTTPS", port: 8443, hostname: "admin.test" },
        { name: "raw", protocol: "TCP", port: 5432 },
      ],
    },
  };
  const parent = (extra) => ({ parentRefs: [{ name: "edge", namespace: "infra", ...extra }] });
  const matches = [
    { path: { type: "Exact", value: "/a" } },
    { path: { type: "RegularExpression", value: "/.*" } },
    { path: { value: "/post" }, method: "POST" },
    { path: { value: "/canary" }, headers: [{ name: "x" }] },
  ];

  test.for([
    [{ hostnames: ["x.y.svc.test", "b.test", "*.c.test"] }, ["https://x.y.svc.test/", "http://b.test/"]],
    [parent({ sectionName: "plain" }), ["http://a.svc.test/"]],
    [parent({ port: 80 }), ["http://a.svc.test/"]],
    [{ hostnames: [] }, ["https://admin.test:8443/"]],
    [{ hostnames: ["*.test"] }, ["https://admin.test:8443/"]],
    [{ rules: [{ matches }, {}] }, ["https://a.svc.test/a", "https://a.svc.test/"]],
    [parent({ name: "gone" }), ["http://a.svc.test/"]],
    [parent({ name: "gone", sectionName: "https" }), ["https://a.svc.test/"]],
    [parent({ kind: "Service" }), []],
  ])("%j gives %j", ([spec, expected]) => {
    expect(urls(finder({}, "HTTPRoute"), route(spec), gateway)).toEqual(expected);
  });

  test("the annotation chooses the kinds, and each has a label of its own", () => {
    const routing = [route({}), gateway, ingress("web", { rules: [{ host: "i" }] })];
    const owners = (discover) =>
      planOf(finder({}, discover), { routing }).checks.map(({ labels }) => [labels.ingress, labels.httproute]);
    expect(owners(undefined)).toEqual([["web", undefined]]);
    expect(owners("httproute")).toEqual([[undefined, "web"]]);
    expect(owners("Ingress, HTTPRoute")).toEqual([...owners("Ingress"), ...owners("HTTPRoute")]);
    expect(planOf(finder({}, "Route")).notes).toEqual([
      ["InvalidProbe", 'metadata.annotations["picket.dev/discover"]', expect.stringContaining("HTTPRoute")],
    ]);
  });
});
