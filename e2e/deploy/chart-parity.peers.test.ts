// The chart is generated from builds of the Kustomize manifests. This holds real Helm to real Kustomize.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@picket/testkit";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { includedIn, readComponents, readOverlays, valueKeyOf } from "../../scripts/generate/chart/sources.ts";
import { readText } from "../../scripts/generate/files.ts";
import { kustomizeBuild, toolPath } from "../../scripts/tools.ts";
import { objectsIn, podsIn, renderChart } from "../testing/helm.ts";
import { overlayOf } from "../testing/installation.ts";

const OVERLAYS = readOverlays().map(({ name }) => name);
const COMPONENTS = readComponents().map(({ name }) => name);
const { componentsRefused } = parse(readText("deploy/chart/manifests/facts.yml"));

/** The chart demands what these overlays hold as examples. */
const EXAMPLES = {
  hub: { hub: { name: "picket-hub.example.com" } },
  edge: { clusterName: "edge", edge: { hub: "picket-hub.example.com:7422" } },
};

function selection(overlay, wanted) {
  const included = includedIn(overlay, readOverlays());
  const needed = wanted.includes("prober-autoscaling") ? [...wanted, "external-metrics"] : wanted;
  const fits = (name) => !included.includes(name) && !componentsRefused[overlay]?.includes(valueKeyOf(name));
  return { overlay, components: COMPONENTS.filter((name) => needed.includes(name) && fits(name)) };
}

const mixtures = fc.sample(fc.tuple(fc.constantFrom(...OVERLAYS), fc.subarray(COMPONENTS, { minLength: 4 })), {
  seed: 16,
  numRuns: 5,
});
const SELECTIONS = [
  ...OVERLAYS.flatMap((overlay) => [selection(overlay, []), selection(overlay, COMPONENTS)]),
  ...COMPONENTS.map((name, index) => selection(index % 2 ? "single" : "ha", [name])),
  ...mixtures.map(([overlay, components]) => selection(overlay, components)),
].map((one, index) => ({ ...one, tool: index % 3 ? "helm" : "helm3" }));

/** Takes out all that may differ: Helm's labels, how a ConfigMap restarts its readers, and orders that mean nothing. */
function comparable(objects) {
  const isHelms = (key) => /^(checksum\/|helm\.sh\/chart$|app\.kubernetes\.io\/(instance|managed-by)$)/.test(key);
  // Kustomize gives a namespace to these kinds, which have none, and the API server ignores it.
  for (const { kind, metadata } of Object.values(objects)) {
    if (kind.startsWith("ValidatingAdmissionPolicy")) metadata.namespace = undefined;
  }
  const text = JSON.stringify(objects).replace(/(picket-[a-z-]+)-[2456789bcdfghkmt]{10}"/g, '$1"');
  return JSON.parse(text, (key, value) => {
    if (isHelms(key) || key.startsWith("Namespace/")) return undefined;
    if (["labels", "annotations"].includes(key) && Object.keys(value).length === 0) return undefined;
    if (!["env", "ports", "volumes", "volumeMounts"].includes(key)) return value;
    return value.toSorted((a, b) => String(a.name).localeCompare(String(b.name)));
  });
}

/** The order of variables means something only where one refers to another. */
function usedBeforeSet(objects) {
  return Object.values(podsIn(objects))
    .flatMap(({ spec }) => spec.containers)
    .flatMap(({ env = [] }) =>
      env.filter(({ name }, index) => env.slice(0, index).some(({ value }) => value?.includes(`$(${name})`))),
    );
}

beforeAll(async () => {
  for (const name of ["kustomize", "helm", "helm3"]) await toolPath(name);
}, 600_000);

test.for(SELECTIONS)("$tool renders $overlay with $components as Kustomize does", async (one) => {
  const { overlay, components, tool } = one;
  const values = { overlay, components: Object.fromEntries(components.map((name) => [valueKeyOf(name), true])) };
  const [chart, built] = await Promise.all([
    renderChart({ ...values, ...EXAMPLES[overlay] }, { tool }),
    kustomizeBuild(overlayOf(overlay, { components, namespace: "observing", images: [] })),
  ]);
  expect(comparable(chart)).toEqual(comparable(objectsIn(built)));
  expect(usedBeforeSet(chart)).toEqual([]);
  expect(JSON.stringify(chart).match(/"namespace":"picket"|\.picket\.svc|serviceaccounts?:picket\b|-n picket\b/g)).toBe(
    null,
  );
});

test("every overlay and component is a value of the chart", () => {
  const { properties } = JSON.parse(readText("deploy/chart/values.schema.json"));
  const folders = (name) => readdirSync(join(ROOT, "deploy", name));
  expect(properties.overlay.enum).toEqual(folders("overlays"));
  expect(Object.keys(properties.components.properties)).toEqual(folders("components").map(valueKeyOf));
});

test("a component that the chart refuses is one that Kustomize refuses", async () => {
  expect(componentsRefused.shadow).toContain("taints");
  for (const [overlay, keys] of Object.entries(componentsRefused)) {
    for (const name of COMPONENTS.filter((each) => keys.includes(valueKeyOf(each)))) {
      await expect(kustomizeBuild(overlayOf(overlay, { components: [name] }))).rejects.toThrow();
    }
  }
});

test("the Namespace, which the chart leaves out, has only the label that the chart asks for", async () => {
  const { components } = selection("single", COMPONENTS);
  const objects = objectsIn(await kustomizeBuild(overlayOf("single", { components })));
  expect(objects["Namespace/picket"].metadata).toEqual({
    name: "picket",
    labels: { "app.kubernetes.io/part-of": "picket", "pod-security.kubernetes.io/enforce": "privileged" },
  });
});

test("with every component, each pod's image has a tag", async () => {
  const { components } = selection("single", COMPONENTS);
  const objects = objectsIn(await kustomizeBuild(overlayOf("single", { components, images: [] })));
  const images = Object.values(podsIn(objects)).flatMap(({ spec }) => spec.containers.map(({ image }) => image));
  expect([...new Set(images)].sort()).toEqual([expect.stringMatching(/^nats:\d/), expect.stringMatching(/^picket:\d/)]);
});
