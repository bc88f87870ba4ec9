import type { KubeObject } from "@picket/kube";
import { HANDLERS, HEADER_NAME, PROBE_KINDS, type ProbeKind } from "./probe.ts";
import { HEALTH_CHECKS, MAX_NAME_LENGTH, MAX_SECONDS } from "./spec.ts";

type Schema = Readonly<Record<string, unknown>>;

const text = (description: string, more?: Schema): Schema => ({ type: "string", description, ...more });
const time = (description: string): Schema => text(description, { format: "date-time" });
const count = (description: string, more?: Schema): Schema => ({
  type: "integer",
  format: "int32",
  minimum: 0,
  description,
  ...more,
});
const list = (description: string, items: Schema, more?: Schema): Schema => ({
  type: "array",
  description,
  items,
  ...more,
});
const object = (description: string, properties: Record<string, Schema>, more?: Schema): Schema => ({
  type: "object",
  description,
  properties,
  ...more,
});
const rules = (...pairs: [rule: string, message: string][]): Schema => ({
  "x-kubernetes-validations": pairs.map(([rule, message]) => ({ rule, message })),
});

const STRING = { type: "string" };
const HOST = text("Where to connect instead of the pod's address. Needs the controller's --allow-host.");
const PORT = {
  description: "A number, or the name of one of the container's ports.",
  "x-kubernetes-int-or-string": true,
  maxLength: 15,
  ...rules([
    "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')",
    "must be a number from 1 to 65535 without quotes, or a port's name",
  ]),
};

const HANDLER_SCHEMAS = {
  exec: object(
    "Runs a command in the container; exit code 0 passes. Needs the controller's --allow-exec.",
    { command: list("The program and its arguments. No shell reads them.", STRING, { minItems: 1 }) },
    { required: ["command"] },
  ),
  httpGet: object(
    "Sends a GET; a status from 200 to 399 passes.",
    {
      path: text("The path and query. Defaults to /."),
      port: PORT,
      host: HOST,
      scheme: text("Defaults to HTTP. With HTTPS, any certificate is taken.", { enum: ["HTTP", "HTTPS"] }),
      httpHeaders: list(
        "Request headers. A name may repeat.",
        object(
          "One header.",
          { name: text("Its name.", { pattern: HEADER_NAME.source }), value: text("Its value.") },
          { required: ["name"] },
        ),
      ),
    },
    { required: ["port"] },
  ),
  tcpSocket: object("Passes if a TCP connection opens.", { port: PORT, host: HOST }, { required: ["port"] }),
  grpc: object(
    "Calls grpc.health.v1.Health/Check without TLS; SERVING passes.",
    {
      port: count("The port's number.", { minimum: 1, maximum: 65_535 }),
      service: text("The service to ask about. Empty asks about the whole server."),
    },
    { required: ["port"] },
  ),
};

const PURPOSES: Readonly<Record<ProbeKind, string>> = {
  startup: "Holds the other two probes back until it has passed once.",
  readiness: "Decides the pod condition picket.dev/NAME.",
  liveness: "Tells whether the container is beyond recovery. See onLivenessFailure.",
};

function probe(kind: ProbeKind): Schema {
  const ofKind: [string, string] =
    kind === "readiness"
      ? ["!has(self.terminationGracePeriodSeconds)", "a readiness probe takes no terminationGracePeriodSeconds"]
      : ["!has(self.successThreshold) || self.successThreshold <= 1", `successThreshold must be 1 for a ${kind} probe`];
  const handlersGiven = HANDLERS.map((handler) => `has(self.${handler})`).join(", ");
  return object(
    `A core/v1 Probe. ${PURPOSES[kind]}`,
    {
      ...HANDLER_SCHEMAS,
      initialDelaySeconds: count("How old the container must be for the first run."),
      periodSeconds: count("The time between runs. Defaults to 10.", { maximum: MAX_SECONDS }),
      timeoutSeconds: count("A run that takes longer fails. Defaults to 1.", { maximum: MAX_SECONDS }),
      successThreshold: count("How many runs in a row must pass. Defaults to 1."),
      failureThreshold: count("How many runs in a row must fail. Defaults to 3."),
      terminationGracePeriodSeconds: count("Replaces the pod's grace period when this probe has it evicted.", {
        format: "int64",
        minimum: 1,
      }),
    },
    rules([`[${handlersGiven}].exists_one(given, given)`, `needs exactly one of ${HANDLERS.join(", ")}`], ofKind),
  );
}

function spec(): Schema {
  const requirement = object(
    "A test of one label.",
    {
      key: text("The label.", { minLength: 1 }),
      operator: text("The test.", { enum: ["In", "NotIn", "Exists", "DoesNotExist"] }),
      values: list("The values for In and NotIn.", STRING),
    },
    {
      required: ["key", "operator"],
      ...rules([
        "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)",
        "In and NotIn need values; Exists and DoesNotExist take none",
      ]),
    },
  );
  return object(
    "Which pods to probe, and how.",
    {
      selector: object("Pods of this namespace. An empty selector takes them all.", {
        matchLabels: { type: "object", description: "Labels that a pod must have.", additionalProperties: STRING },
        matchExpressions: list("Tests that a pod's labels must pass.", requirement),
      }),
      container: text("The container or sidecar to probe. Defaults to the one that kubectl exec would pick."),
      ...Object.fromEntries(PROBE_KINDS.map((kind) => [`${kind}Probe`, probe(kind)])),
      onLivenessFailure: text(
        "Report gives an Event for a failed liveness or startup probe. Evict also evicts the pod, and needs the controller's --allow-evict.",
        { enum: ["Report", "Evict"], default: "Report" },
      ),
    },
    {
      required: ["selector"],
      ...rules([
        PROBE_KINDS.map((kind) => `has(self.${kind}Probe)`).join(" || "),
        "needs a startupProbe, a readinessProbe or a livenessProbe",
      ]),
    },
  );
}

function status(): Schema {
  const generation = count("The generation of the spec that this describes.", { format: "int64" });
  const condition = object(
    "One aspect of the state.",
    {
      type: text("Accepted, Probing, Ready, Live or EvictionHeld."),
      status: text("Whether it holds.", { enum: ["True", "False", "Unknown"] }),
      reason: text("Why, in a word."),
      message: text("Why, in a sentence."),
      lastTransitionTime: time("When the status last changed."),
      observedGeneration: generation,
    },
    { required: ["type", "status"] },
  );
  return object("What the controller has found.", {
    observedGeneration: generation,
    matched: count("Selected pods, less those that have finished or are being deleted."),
    started: count("Matched pods whose container has passed its startup probe."),
    ready: count("Matched pods whose container has started and passes its readiness probe."),
    live: count("Matched pods whose container runs and has not failed its liveness probe."),
    conditions: list("The state by aspect.", condition, {
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["type"],
    }),
    lastFailure: object("The latest run that failed.", {
      pod: text("The pod's name."),
      probe: text("startup, readiness or liveness."),
      reason: text("Why, in a word."),
      message: text("Why, in a sentence."),
      time: time("When it failed."),
    }),
    answeredPorts: list(
      "Ports on which a prober has had an answer. On others, a connection timeout is an error.",
      STRING,
    ),
    eviction: object("The eviction whose replacement has not passed yet. No other pod is evicted meanwhile.", {
      pod: text("The pod's name."),
      podUID: text("The pod's UID."),
      ownerUID: text("The UID of the pod's owner."),
      time: time("When it was asked for, by the API server's clock."),
    }),
  });
}

export function healthCheckCrd(): KubeObject & { spec: object } {
  const { apiVersion, kind, plural } = HEALTH_CHECKS;
  const [group, version] = apiVersion.split("/");
  const column = (name: string, type: string, jsonPath: string, priority = 0): object => ({
    name,
    type,
    jsonPath,
    priority,
  });
  const openAPIV3Schema = object(
    "Startup, readiness and liveness probes for pods that are already running.",
    { apiVersion: STRING, kind: STRING, metadata: { type: "object" }, spec: spec(), status: status() },
    {
      required: ["spec"],
      ...rules([
        `size(self.metadata.name) <= ${MAX_NAME_LENGTH}`,
        `the name must have at most ${MAX_NAME_LENGTH} characters, because it names a pod condition`,
      ]),
    },
  );
  const additionalPrinterColumns = [
    ...["Matched", "Started", "Ready", "Live"].map((name) => column(name, "integer", `.status.${name.toLowerCase()}`)),
    column("Status", "string", '.status.conditions[?(@.type=="Ready")].reason'),
    column("Age", "date", ".metadata.creationTimestamp"),
    column("Last failure", "string", ".status.lastFailure.message", 1),
  ];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural, singular: kind.toLowerCase(), categories: ["picket"] },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: { status: {} },
          additionalPrinterColumns,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}
