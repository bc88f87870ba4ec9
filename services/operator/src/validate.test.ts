import { documentOf } from "@picket/documents";
import { expect, test } from "vitest";
import { probe } from "./testing/fixtures.ts";
import { ProbeValidator } from "./validate.ts";

const check = (value) =>
  new ProbeValidator().validate(documentOf(value, "file"))?.map(({ severity, field }) => `${severity} ${field}`);

test("every Probe of a list is checked, targets included, and other documents are left to others", () => {
  const items = [
    probe("good"),
    probe("slow", { scrapeTimeout: "1m" }),
    probe("label", { labels: { __scrape_interval__: "x" } }),
    probe("routes", { targets: { ingress: {} }, enableHttp2: true }),
  ];
  expect(check({ kind: "List", items })).toEqual([
    "error spec.scrapeTimeout",
    "error spec.targets.staticConfig.static[0]",
    "warning spec.enableHttp2",
  ]);
  expect([check(items[0]), check({ modules: {} })]).toEqual([[], undefined]);
});

test("a Probe that a cluster would refuse for reaching beyond its namespace gets a warning", () => {
  const inNamespace = (namespace, spec) => check({ ...probe("web", spec), metadata: { name: "web", namespace } });
  const everywhere = { targets: { ingress: { namespaceSelector: { any: true } } } };
  const labelled = { labels: { namespace: "bank" } };
  expect(inNamespace("shop", everywhere)).toEqual(["warning spec.targets.ingress.namespaceSelector"]);
  expect(inNamespace("shop", labelled)).toEqual(["warning spec.targets.staticConfig.static[0]"]);
  expect([inNamespace("monitoring", everywhere), inNamespace("bank", labelled)]).toEqual([[], []]);
});
