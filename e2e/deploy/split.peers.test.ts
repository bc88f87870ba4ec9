import { beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { kustomizeBuild, toolPath } from "../../scripts/tools.ts";
import { renderChart } from "../testing/helm.ts";
import { envPatch, overlayOf } from "../testing/installation.ts";

const PARTS = ["series", "autoscaling"];

async function build(...args) {
  const objects = parseAllDocuments(await kustomizeBuild(overlayOf(...args))).map((document) => document.toJS());
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}
const podOf = (objects, name) => objects[`Deployment/picket-${name}`].spec.template.spec;
const envOf = (objects, name) =>
  Object.fromEntries(podOf(objects, name).containers[0].env.map(({ name, value }) => [name, value]));

beforeAll(async () => {
  for (const name of ["kustomize", "helm"]) await toolPath(name);
}, 600_000);

test("each part differs from metrics-api only in what it serves and in its certificate", async () => {
  const objects = await build("ha", { components: ["openshift"] });
  for (const part of PARTS) {
    const expected = JSON.stringify(podOf(objects, "metrics-api"))
      .replace('"value":"all"', `"value":"${part}"`)
      .replace("picket-metrics-api-serving", `picket-${part}`);
    expect(podOf(objects, part)).toEqual(JSON.parse(expected));
    expect(objects[`NetworkPolicy/picket-${part}`].spec.ingress).toEqual(
      objects["NetworkPolicy/picket-metrics-api"].spec.ingress,
    );
  }
});

test.for([
  ["single", "picket-metrics-api"],
  ["ha", "picket-series"],
])("in %s each monitor finds only %s", async ([overlay, service]) => {
  const objects = Object.values(await build(overlay, { components: ["kube-prometheus"] }));
  const ofKind = (wanted) => objects.filter(({ kind }) => kind === wanted);
  const foundBy = ({ spec }) =>
    ofKind("Service")
      .filter(({ metadata }) =>
        Object.entries(spec.selector.matchLabels).every(([key, value]) => metadata.labels[key] === value),
      )
      .map(({ metadata }) => metadata.name);
  expect(ofKind("ServiceMonitor").map(foundBy)).toEqual([[service], [service]]);
});

test("a patch reaches metrics-api alone by its name, and its parts too by their label", async () => {
  const patches = [
    envPatch("metrics-api", { PICKET_WINDOW: "1m" }),
    { ...envPatch("any", { PICKET_LOG_LEVEL: "debug" }), target: { labelSelector: "picket.dev/serves" } },
  ];
  const objects = await build("ha", { patches });
  const envs = ["metrics-api", ...PARTS].map((name) => envOf(objects, name));
  expect(envs.map((env) => env.PICKET_WINDOW)).toEqual(["1m", undefined, undefined]);
  expect(envs.map((env) => env.PICKET_LOG_LEVEL)).toEqual(["debug", "debug", "debug"]);
});

test("on the host's network, what the API server calls can share a node", async () => {
  const objects = await build("ha", { components: ["host-network"] });
  const pods = ["metrics-api", "autoscaling"].map((name) => podOf(objects, name));
  expect(pods.map(({ hostNetwork }) => hostNetwork)).toEqual([true, true]);
  const ports = pods.flatMap(({ containers }) => containers[0].ports.map(({ containerPort }) => containerPort));
  expect(ports.sort()).toEqual([19443, 19444, 19720, 9720]);
  expect(envOf(objects, "autoscaling")).toMatchObject({ PICKET_LISTEN: ":19720", PICKET_SECURE_LISTEN: ":19444" });
});

test("in the chart, a part takes the values of metrics-api, and then its own", async () => {
  const objects = await renderChart({
    overlay: "ha",
    metricsApi: { replicas: 1, env: { PICKET_WINDOW: "1m", PICKET_LOG_LEVEL: "warn" } },
    autoscaling: { replicas: 3, env: { PICKET_LOG_LEVEL: "debug" } },
  });
  const names = ["metrics-api", ...PARTS];
  expect(names.map((name) => objects[`Deployment/picket-${name}`].spec.replicas)).toEqual([1, 2, 3]);
  expect(names.map((name) => envOf(objects, name))).toMatchObject([
    { PICKET_SERVE: "all", PICKET_WINDOW: "1m", PICKET_LOG_LEVEL: "warn" },
    { PICKET_SERVE: "series", PICKET_WINDOW: "1m", PICKET_LOG_LEVEL: "warn" },
    { PICKET_SERVE: "autoscaling", PICKET_WINDOW: "1m", PICKET_LOG_LEVEL: "debug" },
  ]);
});
