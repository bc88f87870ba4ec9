import { crdOf } from "@picket/kinds/crd";
import { PROBES } from "@picket/kinds/probe";
import { PICKET_KINDS } from "@picket/kinds/registry";
import { cleanUp, runPicket, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";

/** Other tests expect the services to install the real CRDs, so these copies get a group of their own. */
const GROUP = "copies.picket.test";
const CRDS = [PROBES, ...PICKET_KINDS].map(crdOf);

const cluster = { version: "3.4.23" };
const store = { volume: { claimName: "backups" } };
const SMALLEST = {
  Probe: { targets: { staticConfig: { static: ["http://web.test"] } } },
  ProbeModule: { prober: "http", http: { valid_status_codes: [401] } },
  HealthCheck: { selector: {}, readinessProbe: { tcpSocket: { port: 80 } } },
  Receiver: { webhook: { url: "http://hooks.shop.svc/picket" } },
  MaintenanceWindow: { start: "2027-01-09T22:00:00Z", end: "2027-01-09T23:00:00Z" },
  EtcdCluster: cluster,
  EtcdBackup: { clusterName: "demo", store },
  EtcdRestore: { clusterName: "copy", backupName: "demo", clusterSpec: cluster },
};

let namespace;
beforeAll(async () => {
  const copies = CRDS.map((crd) => ({
    ...crd,
    metadata: { name: `${crd.spec.names.plural}.${GROUP}` },
    spec: { ...crd.spec, group: GROUP, names: { kind: crd.spec.names.kind, plural: crd.spec.names.plural } },
  }));
  const names = copies.map(({ metadata }) => `crd/${metadata.name}`);
  await apply(...copies);
  cleanUp(() => kubectl(["delete", ...names]));
  await kubectl(["wait", "--for=condition=Established", ...names]);
  namespace = await createNamespace();
});

function manifest(kind, name, spec, group?) {
  const crd = CRDS.find((one) => one.spec.names.kind === kind);
  const apiVersion = `${group ?? crd.spec.group}/${crd.spec.versions[0].name}`;
  return JSON.stringify({ apiVersion, kind, metadata: { namespace, name }, spec });
}

const send = (flags, kind, name, spec) => kubectl([...flags, "-f", "-"], manifest(kind, name, spec, GROUP));

/** The paths of the fields that a schema demands, although it would fill them in. */
function requiredWithDefault(schema, path) {
  const properties = Object.entries(schema.properties ?? {});
  return [
    ...properties
      .filter(([name, child]) => "default" in child && schema.required?.includes(name))
      .map(([name]) => `${path}.${name}`),
    ...properties.flatMap(([name, child]) => requiredWithDefault(child, `${path}.${name}`)),
    ...(schema.items ? requiredWithDefault(schema.items, `${path}[]`) : []),
  ];
}

test.each(CRDS.map((crd) => crd.spec.names.kind))("the smallest %s is accepted", async (kind) => {
  const spec = SMALLEST[kind];
  expect(await send(["create"], kind, "created", spec)).toContain("created");
  expect(await send(["apply"], kind, "applied", spec)).toContain("created");
  expect(await send(["apply", "--server-side"], kind, "merged", spec)).toContain("serverside-applied");
  expect(await runPicket(["check", writeTemp("smallest.yaml", manifest(kind, "checked", spec))])).toMatchObject({
    code: 0,
  });
});

// The API server fills defaults in before it validates. Editors, linters and typed clients go by the published schema.
test("no published schema requires a field that has a default", async () => {
  const published = async (version) => {
    const { components } = JSON.parse(await kubectl(["get", "--raw", `/openapi/v3/apis/${GROUP}/${version}`]));
    return Object.entries(components.schemas).filter(
      ([name]) => name.startsWith("test.picket.copies.") && !name.endsWith("List"),
    );
  };
  const schemas = async () => [...(await published("v1")), ...(await published("v1alpha1"))];
  await expect.poll(schemas).toHaveLength(CRDS.length);
  expect((await schemas()).flatMap(([name, schema]) => requiredWithDefault(schema, name))).toEqual([]);
});

test.each([
  [{ storage: { ephemeral: true, size: "1Gi" } }, "takes no size"],
  [{ tls: { clientSecret: "c" } }, "needs all of"],
  [{ tls: { disabled: true, peerSecret: "a", serverSecret: "b", clientSecret: "c" } }, "no Secrets"],
])("an EtcdCluster with %j is refused", async (more, message) => {
  await expect(send(["create"], "EtcdCluster", "refused", { ...cluster, ...more })).rejects.toThrow(message);
});

test("only an EtcdCluster with the earlier defaults may add that it has no volumes and no TLS", async () => {
  const unprotected = { storage: { ephemeral: true }, tls: { disabled: true } };
  const patch = (change, ...flags) =>
    kubectl([
      "-n",
      namespace,
      "patch",
      `etcdclusters.${GROUP}/edited`,
      "--type=merge",
      "-p",
      JSON.stringify(change),
      ...flags,
    ]);
  await send(["create"], "EtcdCluster", "edited", cluster);
  await expect(patch({ spec: unprotected })).rejects.toThrow(/storage cannot be changed.*tls cannot be changed/s);

  const condition = {
    type: "Protected",
    status: "False",
    reason: "EarlierDefaults",
    message: "",
    lastTransitionTime: "",
  };
  await patch({ status: { conditions: [condition] } }, "--subresource=status");
  await expect(patch({ spec: { tls: {} } })).rejects.toThrow("tls cannot be changed");
  expect(await patch({ spec: unprotected })).toContain("patched");
});
