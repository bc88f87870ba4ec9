// The one definition of the chart's values, which gives both values.yaml and its schema.
import { DEFAULT_ETCD_REPOSITORY, DEFAULT_RCLONE_IMAGE } from "@picket/kinds/etcd";
import { Document, isMap, isScalar, type YAMLMap } from "yaml";
import * as z from "zod";
import { variableOf } from "../../../cli/src/environment.ts";
import { createProgram } from "../../../cli/src/main.ts";
import type { GeneratedFiles } from "../files.ts";
import type { Manifest } from "./builds.ts";
import { type Choice, DEFAULT_OVERLAY, valueKeyOf } from "./sources.ts";

interface Workload extends Manifest {
  readonly spec: {
    readonly template: {
      readonly metadata: { readonly labels: Readonly<Record<string, string>> };
      readonly spec: { readonly containers: readonly { readonly image: string; readonly args?: string[] }[] };
    };
  };
}

const WORKLOAD_KINDS = ["Deployment", "DaemonSet", "StatefulSet"];
const { commands } = createProgram({ env: {}, version: "0" } as never);

const group = (shape: z.ZodRawShape): z.ZodType => z.strictObject(shape).prefault({});
const text = (pattern?: RegExp): z.ZodType => (pattern ? z.string().regex(pattern) : z.string()).default("");
const textMap = (): z.ZodType => z.record(z.string(), z.string()).default({});
const anything = (): z.ZodType => z.record(z.string(), z.unknown());
const listOf = (item: z.ZodType): z.ZodType => z.array(item).default([]);
/** A Kubernetes structure whose keys are checked here, and whose values are left to the API server. */
const withKeys = (...keys: string[]): z.ZodType =>
  z.strictObject(Object.fromEntries(keys.map((key) => [key, z.unknown().optional()])));

const REGISTRY = /^([\w.:[\]-]+(\/[\w.-]+)*)?$/;
const toleration = withKeys("key", "operator", "value", "effect", "tolerationSeconds");
const plainValue = z.union([z.string(), z.int(), z.boolean()]);

/** Variables by name. One that begins with PICKET_ must be a flag of one of these commands. */
function variables(value: z.ZodType, commandNames: readonly string[]): z.ZodType {
  const options = commands.filter((one) => commandNames.includes(one.name())).flatMap((one) => one.options);
  const known = [...new Set(options.map(variableOf))].sort();
  const isFlag = known.length > 0 ? { enum: known } : false;
  return z
    .record(z.string(), value)
    .default({})
    .meta({ propertyNames: { anyOf: [{ not: { pattern: "^PICKET_" } }, isFlag] } });
}

function serviceValues({ kind, spec }: Workload): z.ZodType {
  const command = spec.template.spec.containers[0]?.args?.slice(0, 1) ?? [];
  const name = spec.template.metadata.labels["app.kubernetes.io/name"];
  const isPart = command[0] === "metrics-api" && name !== "picket-metrics-api";
  const ofPart = isPart
    ? " in ha. It takes the values of metricsApi first, but for\nreplicas, affinity and topologySpreadConstraints"
    : "";
  return group({
    ...(kind === "Deployment" && { replicas: z.int().min(0).nullish().describe("With null, the overlay decides.") }),
    resources: withKeys("requests", "limits", "claims").default({}),
    env: variables(z.union([plainValue, z.strictObject({ valueFrom: anything() })]), command),
    envFrom: listOf(withKeys("configMapRef", "secretRef", "prefix")),
    nodeSelector: textMap(),
    affinity: withKeys("nodeAffinity", "podAffinity", "podAntiAffinity").default({}),
    tolerations: listOf(toleration),
    topologySpreadConstraints: listOf(anything()),
    priorityClassName: text(),
    labels: textMap(),
    annotations: textMap(),
    podLabels: textMap(),
    podAnnotations: textMap(),
    extraVolumes: listOf(z.looseObject({ name: z.string() })),
    extraVolumeMounts: listOf(z.looseObject({ name: z.string(), mountPath: z.string() })),
  }).describe(`The ${kind} ${name}${ofPart}.`);
}

function imageValues(workloads: readonly Workload[]): z.ZodType {
  const names = workloads.flatMap(({ spec }) => spec.template.spec.containers.map(({ image }) => image.split(":")[0]));
  const [etcdHost = "", ...etcdPath] = DEFAULT_ETCD_REPOSITORY.split("/");
  const image = (repository = ""): z.ZodRawShape => ({
    registry: text(REGISTRY),
    repository: z.string().min(1).default(repository),
    tag: text(/^[\w.-]*$/),
    digest: text(/^(sha256:[0-9a-f]{64})?$/),
  });
  return group({
    ...Object.fromEntries([...new Set(names)].sort().map((name) => [name, group(image(name))])),
    etcd: group({
      registry: z.string().regex(REGISTRY).default(etcdHost),
      repository: z.string().min(1).default(etcdPath.join("/")),
    }).describe("For each EtcdCluster that names no repository. The tag is the cluster's version."),
    rclone: group(image(DEFAULT_RCLONE_IMAGE.split(":")[0])).describe(
      "For each EtcdBackup and EtcdRestore that names no rcloneImage.",
    ),
  }).describe("An empty tag is the one that this release was made with.");
}

function valuesSchema(
  overlays: readonly Choice[],
  components: readonly Choice[],
  objects: readonly Manifest[],
): z.ZodType {
  const workloads = objects.filter(({ kind }) => WORKLOAD_KINDS.includes(kind)) as Workload[];
  const serviceOf = ({ spec }: Workload): string => spec.template.metadata.labels["app.kubernetes.io/name"] ?? "";
  const services = new Map(workloads.map((workload) => [serviceOf(workload), workload]));
  const commandNames = [...services.keys()].map((name) => name.replace(/^picket-/, ""));
  const switches = components
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, description }) => [valueKeyOf(name), z.boolean().nullish().describe(description)]);
  return group({
    overlay: z
      .enum(overlays.map(({ name }) => name))
      .default(DEFAULT_OVERLAY)
      .describe(overlays.map(({ name, description }) => `${name}: ${description.split("\n")[0]}`).join("\n")),
    components: group(Object.fromEntries(switches)).describe(
      "Set a component to true or false. With null, it is on only if the overlay includes it.",
    ),
    clusterName: text().describe("The `cluster` label of every series. Set it before the first install."),
    modules: text().describe("The text of blackbox.yml, as from --set-file. A change restarts nothing."),
    taintRules: text().describe("The text of the rules for components.taints. A change restarts nothing."),
    env: variables(plainValue, commandNames).describe("Variables for all of Picket's services. Every flag has one."),
    hub: group({ name: text(/^[\w.,-]*$/).describe("The DNS name that edges connect to.") }),
    edge: group({
      hub: text(/^([\w.-]+:\d+)?$/).describe("The hub's HOST:PORT."),
      acceptHubChecks: z.boolean().default(false).describe("Whether to run the Probes that the hub places here."),
    }),
    storage: group({
      className: text().describe("Empty for the cluster's default."),
      size: text(/^(\d+(\.\d+)?[MGT]i?)?$/).describe("Such as 10Gi. Empty for the size that the streams need."),
    }).describe("NATS's volumes. Kubernetes lets neither change after the install."),
    prometheus: group({
      labels: textMap().describe("The labels by which it selects monitors and rules, such as {release: monitoring}."),
      namespace: text(/^[a-z0-9-]*$/).describe("Where its pods run."),
      serviceAccount: text().describe("The account that may then find Picket's pods."),
    }).describe(
      "The Prometheus for components.kubePrometheus and components.alerts. Empty fields are read from the\n" +
        "cluster. Where that cannot be seen, they fit the release kube-prometheus-stack in the namespace monitoring.",
    ),
    // Helm gives a subchart its parent's globals, so this alone must take unknown keys.
    global: z
      .looseObject({
        imageRegistry: text(REGISTRY).describe("Takes the place of every image's registry. It may end in a path."),
        imagePullSecrets: listOf(z.union([z.string(), z.strictObject({ name: z.string() })])).describe(
          "For every pod.",
        ),
      })
      .prefault({ imageRegistry: "", imagePullSecrets: [] }),
    images: imageValues(workloads),
    imagePullPolicy: z.enum(["", "Always", "IfNotPresent", "Never"]).default(""),
    commonLabels: textMap().describe("For every object and pod."),
    podAnnotations: textMap().describe("For every pod."),
    nodeSelector: textMap().describe("For every pod but the agent's."),
    tolerations: listOf(toleration).describe("For every pod but the agent's, which tolerates all taints."),
    ...Object.fromEntries(
      [...services.keys()].sort().map((name) => [valueKeyOf(name), serviceValues(services.get(name) as Workload)]),
    ),
    overrides: z
      .record(z.string(), anything())
      .default({})
      .describe("Merged into objects by KIND/NAME, for what has no value of its own. A list replaces the shipped one."),
    omit: listOf(z.string()).describe("Objects to leave out, as KIND/NAME."),
    enabled: z.boolean().nullish().describe("Not read here. It is for the `condition` of a parent chart."),
  });
}

/** Writes each description above its key. A value with no default is shown as null. */
function annotate(map: YAMLMap, schema: z.core.JSONSchema.JSONSchema, isTop: boolean): void {
  for (const { key, value } of map.items) {
    if (!isScalar(key)) continue;
    const property = schema.properties?.[String(key.value)] as z.core.JSONSchema.JSONSchema;
    key.commentBefore = property.description?.replace(/^/gm, " ");
    key.spaceBefore = isTop;
    if (isMap(value)) annotate(value, property, false);
  }
}

function defaultsOf(schema: z.core.JSONSchema.JSONSchema): unknown {
  const properties = Object.entries(schema.properties ?? {}) as [string, z.core.JSONSchema.JSONSchema][];
  const isOurs = properties.some(([, property]) => property.description || "default" in property);
  if (!isOurs) return schema.default ?? null;
  return Object.fromEntries(properties.map(([key, property]) => [key, defaultsOf(property)]));
}

export function valuesFiles(
  overlays: readonly Choice[],
  components: readonly Choice[],
  objects: readonly Manifest[],
): GeneratedFiles {
  const schema = z.toJSONSchema(valuesSchema(overlays, components, objects), { target: "draft-7", io: "input" });
  const document = new Document(defaultsOf(schema));
  annotate(document.contents as YAMLMap, schema, true);
  document.commentBefore = " Made by `npm run generate`. docs/helm.md says how each value is applied.";
  return {
    "deploy/chart/values.yaml": document.toString({ lineWidth: 0 }).replace("\n\n\n", "\n\n"),
    "deploy/chart/values.schema.json": `${JSON.stringify(schema, null, 2)}\n`,
  };
}
