import { cleanUp } from "@picket/testkit";
import { apply, kubectl, LAB_ADDRESS } from "@picket/testkit/cluster";

/** For what outlives the namespace. */
export async function applyForNow(manifests) {
  cleanUp(() => kubectl(["delete", "--ignore-not-found", "-f", "-"], manifests));
  await apply(manifests);
}

/** Leads APIServices to a secure port on LAB_ADDRESS, whose certificate must be for `metrics.NAMESPACE.svc`. */
export async function registerApis(names, namespace, port, ca) {
  await apply(`
{apiVersion: v1, kind: Service, metadata: {name: metrics, namespace: ${namespace}}, spec: {ports: [{name: https, port: 443}]}}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice,
 metadata: {name: metrics, namespace: ${namespace}, labels: {kubernetes.io/service-name: metrics}},
 addressType: IPv4, ports: [{name: https, port: ${port}}], endpoints: [{addresses: [${LAB_ADDRESS}], conditions: {ready: true}}]}`);
  const services = names.map((name) => {
    const [version, ...group] = name.split(".");
    return `---
{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: ${name}},
 spec: {group: ${group.join(".")}, version: ${version}, groupPriorityMinimum: 100, versionPriority: 100,
        caBundle: ${btoa(ca.cert)}, service: {namespace: ${namespace}, name: metrics}}}\n`;
  });
  await applyForNow(services.join(""));
  await kubectl(["wait", "--for=condition=Available", "--timeout=90s", ...names.map((name) => `apiservice/${name}`)]);
}
