import { cleanUp } from "@picket/testkit";
import { apply, kubectl } from "@picket/testkit/cluster";
import { vi } from "vitest";

export const get = async (...args) => JSON.parse(await kubectl(["get", "-o", "json", ...args]));
export const remove = (...args) => kubectl(["delete", "--ignore-not-found", ...args]);

export async function eventsOf(namespace, name) {
  const { items } = await get("events", "-n", namespace, `--field-selector=involvedObject.name=${name}`);
  return items.map(({ type, reason, count, message }) => `${type} ${reason} x${count} ${message}`).sort();
}

/** Someone else's CRD, which takes any object. */
export async function installCrd(group, kind, version = "v1") {
  const plural = `${kind.toLowerCase()}s`;
  const name = `${plural}.${group}`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: version, served: true, storage: true, schema }];
  await apply({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name, annotations: { "api-approved.kubernetes.io": "unapproved, for a test" } },
    spec: { group, scope: "Namespaced", names: { kind, plural }, versions },
  });
  cleanUp(() => remove(`crd/${name}`));
  await vi.waitFor(() => kubectl(["get", name]), 30_000);
}
