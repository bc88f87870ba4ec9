import { cleanUp } from "@picket/testkit";
import { apply, kubectl } from "@picket/testkit/cluster";

const GROUP = "repairs.example.test";

function crdOf(kind) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: "v1", served: true, storage: true, schema }];
  const spec = { group: GROUP, scope: "Namespaced", names: { kind, plural }, versions };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${GROUP}` },
    spec,
  };
}

export const REMEDIATION_TEMPLATE = {
  apiVersion: `${GROUP}/v1`,
  kind: "RebootTemplate",
  namespace: "default",
  name: "hard",
};

/** The kinds, the role and the template that a remediator brings. Nothing acts on its objects. */
export async function installRemediator() {
  const crds = [crdOf("Reboot"), crdOf("RebootTemplate")];
  const names = crds.map(({ metadata }) => `crd/${metadata.name}`);
  await apply(...crds, {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "reboots", labels: { "rbac.ext-remediation/aggregate-to-ext-remediation": "true" } },
    rules: [{ apiGroups: [GROUP], resources: ["reboots", "reboottemplates"], verbs: ["get", "create", "delete"] }],
  });
  cleanUp(() => kubectl(["delete", "--wait=false", "clusterrole/reboots", ...names]));
  await kubectl(["wait", "--for=condition=Established", ...names]);
  const { apiVersion, kind, namespace, name } = REMEDIATION_TEMPLATE;
  await apply({ apiVersion, kind, metadata: { namespace, name }, spec: { template: { spec: { strategy: "power" } } } });
}

/** Each remediation object, as its name and its spec. */
export async function remediations() {
  const { items } = JSON.parse(await kubectl(["get", "reboots", "-n", "default", "-o=json"]));
  return items.map(({ metadata, spec }) => [metadata.name, spec]);
}

export const serviceOf = (namespace, name) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { namespace, name },
  spec: { selector: { app: name }, ports: [{ port: 8080 }] },
});

export const budgetOf = (namespace, name, minAvailable) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { namespace, name },
  spec: { minAvailable, selector: { matchLabels: { app: name } } },
});
