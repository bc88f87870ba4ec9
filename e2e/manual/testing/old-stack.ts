// What a cluster has before it migrates. The exporter and Prometheus are real. The lab has no image of prometheus-operator,
// metrics-server, prometheus-adapter or node-problem-detector, so each is there only as the objects and answers that Picket meets.
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { cleanUp, serve } from "@picket/testkit";
import { apply, kubectl, LAB_ADDRESS, labDir } from "@picket/testkit/cluster";
import { get, installCrd, remove } from "../../testing/cluster-objects.ts";

const MONITORING = "monitoring.coreos.com";

/** Applies manifests, and deletes them at the end. */
export async function applyForNow(manifests: string): Promise<void> {
  await apply(manifests);
  cleanUp(() => kubectl(["delete", "--ignore-not-found", "-f", "-"], manifests));
}

/** A Service that leads to a server of the test, beside the control plane. */
export function exposeServer(namespace: string, name: string, port: number, serverPort: number): Promise<void> {
  return applyForNow(`
{apiVersion: v1, kind: Service, metadata: {namespace: ${namespace}, name: ${name}}, spec: {ports: [{name: web, port: ${port}}]}}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice,
 metadata: {namespace: ${namespace}, name: ${name}, labels: {kubernetes.io/service-name: ${name}}},
 addressType: IPv4, ports: [{name: web, port: ${serverPort}}], endpoints: [{addresses: [${LAB_ADDRESS}], conditions: {ready: true}}]}`);
}

/** prometheus-operator's kinds, and kube-prometheus's Prometheus object. */
export async function installOperatorObjects(): Promise<void> {
  // An earlier installation of Picket leaves its own CRD for Probes.
  await remove(`crd/probes.${MONITORING}`);
  for (const kind of ["Probe", "ServiceMonitor", "PodMonitor"]) await installCrd(MONITORING, kind);
  await applyForNow(`
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: prometheuses.${MONITORING}},
 spec: {group: ${MONITORING}, scope: Namespaced, names: {kind: Prometheus, plural: prometheuses}, versions: [{name: v1, served: true,
        storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`);
  await kubectl(["wait", "--for=condition=Established", `crd/prometheuses.${MONITORING}`]);
  await apply(`
{apiVersion: ${MONITORING}/v1, kind: Prometheus, metadata: {namespace: monitoring, name: k8s},
 spec: {serviceAccountName: prometheus-k8s, probeSelector: {}, serviceMonitorSelector: {}, podMonitorSelector: {}}}`);
}

/** A server that owns version v1beta1 of an API group. `answers` has the JSON for each path below that version. */
export async function startApiOwner(
  namespace: string,
  name: string,
  group: string,
  resources: object[],
  answers: Record<string, object> = {},
): Promise<void> {
  const pem = (kind: string): Buffer => readFileSync(join(labDir(), `state/pki/serving.${kind}`));
  const discovery = { kind: "APIResourceList", apiVersion: "v1", groupVersion: `${group}/v1beta1`, resources };
  const byPath = { "": discovery, ...answers };
  const server = createServer({ cert: pem("crt"), key: pem("key") }, ({ url }, response) => {
    const answer = byPath[url.split("?")[0].replace(`/apis/${group}/v1beta1`, "")];
    response.writeHead(answer ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(answer ?? {}));
  });
  await exposeServer(namespace, name, 443, await serve(server, LAB_ADDRESS));
  await applyForNow(`
{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1beta1.${group}},
 spec: {group: ${group}, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100,
        insecureSkipTLSVerify: true, service: {namespace: ${namespace}, name: ${name}}}}`);
}

export async function nodeNames(): Promise<string[]> {
  return (await get("nodes")).items.map(({ metadata }) => metadata.name);
}

/** Writes healthy conditions to every node, as the old detector does at each heartbeat. */
export async function writeOldConditions(types: string[]): Promise<void> {
  const conditions = types.map((type) => ({
    type,
    status: "False",
    reason: "FromOldDetector",
    lastHeartbeatTime: "2020-01-01T00:00:00Z",
  }));
  await patchConditions(conditions);
  cleanUp(() => patchConditions(types.map((type) => ({ type, $patch: "delete" }))));
}

async function patchConditions(conditions: object[]): Promise<void> {
  const patch = JSON.stringify({ status: { conditions } });
  for (const node of await nodeNames()) await kubectl(["patch", "node", node, "--subresource=status", "-p", patch]);
}
