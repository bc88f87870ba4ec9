import { readFileSync } from "node:fs";
import { join } from "node:path";
import { HEALTH_CHECKS } from "@picket/kinds/health-check";
import { Informer, RESOURCES } from "@picket/kube";
import { background, cleanUp, startPicket, testLog, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl, labDir, labKube } from "@picket/testkit/cluster";
import { vi } from "vitest";
import { parse } from "yaml";

export const rule = (group, resource, ...verbs) => ({ apiGroups: [group], resources: [resource], verbs });

/** What HealthChecks need, then what the rest of the controller needs. */
const RULES = [
  rule("", "pods", "get", "list", "watch"),
  rule("", "pods/status", "patch"),
  rule("", "pods/exec", "get", "create"),
  rule("", "pods/eviction", "create"),
  rule("", "events", "get", "create", "patch"),
  rule("picket.dev", "healthchecks", "list", "watch"),
  rule("picket.dev", "healthchecks/status", "patch"),
  rule("apiextensions.k8s.io", "customresourcedefinitions", "get", "create", "patch"),
  rule("coordination.k8s.io", "leases", "*"),
  rule("", "nodes", "get", "list", "watch"),
];

/** A kubeconfig with no more rights than these, or than the controller is said to need. */
export async function controllerKubeconfig(rules = RULES) {
  const name = await createNamespace("controller");
  const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name } };
  const subjects = [{ kind: "ServiceAccount", namespace: name, name: "default" }];
  await apply(
    { ...rbac, kind: "ClusterRole", rules },
    { ...rbac, kind: "ClusterRoleBinding", roleRef: { kind: "ClusterRole", name }, subjects },
  );
  cleanUp(() => kubectl(["delete", "clusterrole,clusterrolebinding", name]));
  const config = parse(readFileSync(join(labDir(), "kubeconfig"), "utf8"));
  config.users[0].user = { token: (await kubectl(["create", "token", "default", "-n", name])).trim() };
  config.contexts[0].context.namespace = name;
  return writeTemp("kubeconfig", JSON.stringify(config));
}

export async function startReady(...args) {
  const service = await startPicket(args);
  await service.ready();
  return service;
}

/** A namespace of the test's own, with live caches of what is in it. */
export async function openNamespace() {
  const namespace = await createNamespace("health");
  const kube = await labKube();
  const watch = (resource, onChange) => {
    const informer = new Informer(kube, resource, testLog().log, { namespace, onChange });
    background((signal) => informer.run(signal));
    return informer;
  };
  const history = new Map();
  const pods = watch(RESOURCES.pods, (_, pod) => {
    if (pod) history.set(pod.metadata.name, [...(history.get(pod.metadata.name) ?? []), pod]);
  });
  const healthChecks = watch(HEALTH_CHECKS);
  const events = watch(RESOURCES.events);
  await vi.waitUntil(() => pods.synced, 30_000);
  const status = (name) => healthChecks.objects.get(`${namespace}/${name}`)?.status;
  return {
    namespace,
    watch,
    status,
    apply: (...objects) => apply(...objects.map((one) => ({ ...one, metadata: { ...one.metadata, namespace } }))),
    kubectl: (...args) => kubectl(["-n", namespace, ...args]),
    pod: (name) => pods.objects.get(`${namespace}/${name}`),
    pods: () => [...pods.objects.values()],
    /** Every version of the pod that was seen. */
    history: (name) => history.get(name) ?? [],
    condition: (name, type) => status(name)?.conditions.find((condition) => condition.type === type),
    events: (name, reason) =>
      [...events.objects.values()].filter((event) => event.involvedObject.name === name && event.reason === reason),
  };
}

export const healthCheck = (name, spec) => ({
  apiVersion: HEALTH_CHECKS.apiVersion,
  kind: HEALTH_CHECKS.kind,
  metadata: { name },
  spec: { selector: { matchLabels: { app: name } }, ...spec },
});

/** A busybox pod labelled `app`. It ends at once on SIGTERM. */
export function podTemplate(app, { script = "", container = {}, ...spec } = {}) {
  const command = ["sh", "-c", `trap exit TERM\n${script}\nsleep 3600 & wait`];
  const main = { name: "main", image: "localhost/busybox:lab", imagePullPolicy: "Never", command, ...container };
  return { metadata: { labels: { app } }, spec: { containers: [main], automountServiceAccountToken: false, ...spec } };
}

export function pod(name, options) {
  const { metadata, spec } = podTemplate(name, options);
  return { apiVersion: "v1", kind: "Pod", metadata: { ...metadata, name }, spec };
}

export const conditionOf = (pod, type) => pod?.status.conditions?.find((condition) => condition.type === type);

export const withoutRepeats = (values) => values.filter((value, index) => value !== values[index - 1]);
