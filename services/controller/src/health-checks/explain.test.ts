import { join } from "node:path";
import { formatDiagnostic, parseDocuments, readDocuments } from "@picket/documents";
import { ROOT } from "@picket/testkit";
import { expect, test } from "vitest";
import { explainDocument } from "./explain.ts";

const explain = (text) => explainDocument(parseDocuments(text, "f.yaml")[0]);
const podWith = (container) =>
  `{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: main, ${container}}]}}`;
const healthCheckWith = (spec, name = "gate") =>
  `{apiVersion: picket.dev/v1alpha1, kind: HealthCheck, metadata: {name: ${name}}, spec: {selector: {matchLabels: {a: b}}, ${spec}}}`;
const found = (text, severity) =>
  explain(text)
    .diagnostics.filter((diagnostic) => diagnostic.severity === severity)
    .map(({ field, message }) => `${field}: ${message}`);

test("tells how long a container may take to start, and how long until a restart", () => {
  const { lines, diagnostics } = explain(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      readinessGates: [{conditionType: picket.dev/gate}]
      containers:
        - name: main
          startupProbe: {exec: {command: [sh, -c, up now]}, initialDelaySeconds: 60, periodSeconds: 5, failureThreshold: 36, timeoutSeconds: 30}
          readinessProbe: {httpGet: {path: /ready, port: 80}, successThreshold: 2}
          livenessProbe: {grpc: {port: 90}, failureThreshold: 5, timeoutSeconds: 5, terminationGracePeriodSeconds: 7}
        - name: helper
`);
  expect(lines.join("\n")).toBe(`Deployment web
  container main
    startup probe: the command sh -c "up now", every 5s with a timeout of 30s
      It may take up to 4m to start (1m of delay, then 36 × 5s); after that the container is restarted.
      If every run hangs until its timeout, that takes up to 19m5s.
      It then has 30s to exit before it is killed.
    readiness probe: HTTP GET /ready on port 80, every 10s with a timeout of 1s, once the startup probe has passed
      It is ready after 2 passes in a row.
      After 3 failures in a row the pod leaves its Services: 20s to 30s after it breaks, or up to 31s if it hangs.
    liveness probe: a gRPC health check on port 90, every 10s with a timeout of 5s, once the startup probe has passed
      After 5 failures in a row the container is restarted: 40s to 50s after it breaks, or up to 55s if it hangs.
      It then has 7s to exit before it is killed.
  container helper
    no readiness probe: it counts as ready as soon as it runs
    no liveness probe: it is not restarted if it hangs
  The pod is ready only while the HealthCheck gate agrees.`);
  expect(diagnostics.map(formatDiagnostic)).toEqual([
    expect.stringContaining(
      "f.yaml:11: warning: spec.template.spec.containers[0].startupProbe.timeoutSeconds: is longer",
    ),
  ]);
});

const POD = "{restartPolicy: Never, containers: [{name: main, livenessProbe: {tcpSocket: {port: 80}}}]}";
test.each([
  ...["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job"].map(
    (kind) => `{kind: ${kind}, spec: {template: {spec: ${POD}}}}`,
  ),
  `{kind: CronJob, spec: {jobTemplate: {spec: {template: {spec: ${POD}}}}}}`,
  `{kind: PodTemplate, template: {spec: ${POD}}}`,
  `{kind: List, items: [{kind: Service}, {kind: Pod, spec: ${POD}}]}`,
])("finds the probes of %s", (text) => {
  expect(explain(text).lines.join("\n")).toContain("the container is stopped for good: 20s to 30s");
});

test.each([
  "{kind: Service}",
  "{apiVersion: batch.volcano.sh/v1, kind: Job}",
  "{apiVersion: a.b/v1, kind: HealthCheck}",
  "a",
])("leaves %s to others", (text) => expect(explain(text)).toBeUndefined());

test.each([
  ["readinessProbe: {periodSeconds: 1}", "readinessProbe: needs one of exec, httpGet"],
  ["readinessProbe: {tcpSocket: {port: 1}, grpc: {port: 1}}", "has tcpSocket and grpc; keep one"],
  ["readinessProbe: {tcpSocket: {port: 1}, periodSecond: 1}", 'did you mean "periodSeconds"'],
  ["readinessProbe: {tcpSocket: {port: 1}, periodSeconds: -1}", "periodSeconds: must not be negative"],
  ["readinessProbe: {tcpSocket: {port: 1}, periodSeconds: 5s}", "periodSeconds: must be a number"],
  ["readinessProbe: {tcpSocket: {port: 1}, terminationGracePeriodSeconds: 1}", "ends no container"],
  ["readinessProbe: {tcpSocket: {}}", "tcpSocket.port: must be a number from 1"],
  ["readinessProbe: {tcpSocket: {port: 65536}}", "port: must be a number from 1"],
  ["readinessProbe: {tcpSocket: {port: Http}}", "port: must be a number from 1"],
  ['readinessProbe: {tcpSocket: {port: "80"}}', "port: in quotes"],
  ["readinessProbe: {exec: {command: [true]}}", 'command[0]: must be text; write "true"'],
  ["readinessProbe: {httpGet: {port: 1, httpHeaders: [{name: a, value: 1}]}}", "value: must be text"],
  ["readinessProbe: {grpc: {port: rpc}}", "grpc takes no port name"],
  ["readinessProbe: {httpGet: {port: 1, scheme: https}}", 'did you mean "HTTPS"'],
  ["readinessProbe: {httpGet: {port: 1, httpHeaders: [{name: a b}]}}", "name: must hold only"],
  ["livenessProbe: {exec: {command: []}}", "must name a program"],
  ["livenessProbe: {tcpSocket: {port: 1}, successThreshold: 2}", "must be 1 for a liveness probe"],
  ["startupProbe: {tcpSocket: {port: 1}, terminationGracePeriodSeconds: 0}", "must be at least 1"],
])("refuses %s in a pod and in a HealthCheck", (probe, message) => {
  expect(found(podWith(probe), "error")).toEqual([expect.stringContaining(message)]);
  expect(found(healthCheckWith(probe), "error")).toEqual([expect.stringContaining(message)]);
});

test.each([
  [healthCheckWith("container: main"), "spec: needs a startupProbe"],
  [healthCheckWith("readinessProbe: {grpc: {port: 1}}", "a".repeat(64)), "at most 63 characters"],
  [healthCheckWith("readinessProbe: {tcpSocket: {port: 1, host: 'a/b'}}"), "must be a bare name"],
  [healthCheckWith("readinessProbe: {grpc: {port: 1}, periodSeconds: 999999}"), "a week"],
  [healthCheckWith(`readinessProbe: {httpGet: {port: 1, path: ${"a".repeat(9000)}}}`), "the limit is 8192"],
  [healthCheckWith('readinessProbe: {httpGet: {port: 1, httpHeaders: [{name: a, value: "b\\nc"}]}}'), "line break"],
  ["{kind: Pod, spec: {containers: [{name: a}], livenessProbe: {}}}", "belongs to a container"],
  ["{kind: Pod, spec: {containers: [], initContainers: [{name: a, startupProbe: {grpc: {port: 1}}}]}}", "sidecar"],
])("refuses case %#: $1", (text, message) => {
  expect(found(text, "error")).toEqual([expect.stringContaining(message)]);
});

const STARTUP = "startupProbe: {grpc: {port: 80}, initialDelaySeconds: 10}";
const PORTS = "ports: [{name: http, containerPort: 80}]";
test.each([
  [`${PORTS}, readinessProbe: {httpGet: {port: htp}}`, 'never runs; did you mean "http"?'],
  [`${PORTS}, readinessProbe: {httpGet: {port: 8080}}`, "declares 80 but not 8080"],
  ["readinessProbe: {httpGet: {port: 80, host: localhost}}", "is the node, not the pod"],
  ["readinessProbe: {httpGet: {port: 443}}", "scheme: HTTPS"],
  ["readinessProbe: {httpGet: {port: 80, path: 'http://web/ok'}}", "write only the path"],
  ["readinessProbe: {exec: {command: [cat /ok]}, timeoutSeconds: 3}", "taken whole"],
  ["readinessProbe: {exec: {command: [ps, '|', grep, x]}, timeoutSeconds: 3}", "no shell reads this"],
  ["readinessProbe: {exec: {command: [/ok]}}", "1s is little"],
  [
    "env: [{name: A, valueFrom: {}}], readinessProbe: {exec: {command: [ok, $(A)]}, timeoutSeconds: 3}",
    "becomes empty",
  ],
  [`${STARTUP}, readinessProbe: {grpc: {port: 80}, initialDelaySeconds: 5}`, "has no effect"],
  [`${STARTUP}, livenessProbe: {grpc: {port: 80}, failureThreshold: 1}`, "one slow answer"],
  [`${STARTUP}, livenessProbe: {grpc: {port: 80}}, readinessProbe: {grpc: {port: 80}}`, "asks the same"],
  [`${STARTUP}, ${PORTS}, livenessProbe: {grpc: {port: 80}}`, "no readinessProbe"],
  ["livenessProbe: {grpc: {port: 80}}", "more than 30s to start"],
  ["livenessProbe: {grpc: {port: 80}, initialDelaySeconds: 300}", "unwatched"],
])("warns of %s", (container, message) => {
  expect(found(podWith(container), "warning")).toEqual([expect.stringContaining(message)]);
});

test("0 means the default, as in a pod", () => {
  const { lines } = explain(healthCheckWith("readinessProbe: {grpc: {port: 1}, periodSeconds: 0, timeoutSeconds: 0}"));
  expect(lines[1]).toContain("every 10s with a timeout of 1s");
});

test("names the flags that a HealthCheck needs, and prints no control character", () => {
  const text = explain(
    healthCheckWith(
      'onLivenessFailure: Evict, livenessProbe: {exec: {command: [a]}}, startupProbe: {httpGet: {port: 1, path: "\\e[2J"}}',
    ),
  ).lines.join(" ");
  expect(text).toMatch(/the pod is evicted.*--allow-exec.*--allow-evict/);
  expect(text).not.toContain("\x1b");
});

test("the example is clean", async () => {
  const [example] = await readDocuments(join(ROOT, "examples/health-checks/web.yaml"));
  expect(explainDocument(example).diagnostics).toEqual([]);
});
