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
