import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { apply, kubectl, LAB_ADDRESS, labDir } from "@picket/testkit/cluster";
import { startReceiver } from "@picket/testkit/receivers";
import { beforeAll, expect, test, vi } from "vitest";
import { install, logs, overlayOf, refusals, SLOW } from "./testing/installation.ts";
import { loginJourney, probeModule, startShop, teamProbe, usableSecret } from "./testing/shop.ts";

const SOON = { timeout: 90_000, interval: 500 };
/** A rotated or withdrawn Secret takes effect within this. */
const A_MINUTE = { timeout: 60_000, interval: 500 };

/** Someone who is bound to one role in one namespace, and to nothing else. */
async function userOf(namespace, name, role) {
  await kubectl(["-n", namespace, "create", "rolebinding", name, "--clusterrole", role, "--user", name]);
  const run = (args, input?) => kubectl([`--as=${name}`, "-n", namespace, ...args], input);
  const readyOf = async (object) => {
    const { status } = JSON.parse(await run(["get", object, "-o", "json"]));
    return status?.conditions.find(({ type }) => type === "Ready");
  };
  return {
    run,
    readyOf,
    apply: (...objects) => run(["apply", "-f", "-"], objects.map((one) => `---\n${JSON.stringify(one)}\n`).join("")),
    may: async (...right) => (await run(["auth", "can-i", ...right]).catch(() => "no")).trim() === "yes",
    targets: () => run(["get", "targets", "-o", "wide"]),
    /** Waits for an object's status to suggest such a command, and runs it word for word. */
    async doAsTold(object, words) {
      await expect.poll(async () => (await readyOf(object))?.message, SOON).toContain(words);
      const [, command] = /run "kubectl (.*)"/.exec((await readyOf(object)).message);
      await run(command.split(" "));
    },
  };
}

const receiver = (spec) => ({
  apiVersion: "picket.dev/v1alpha1",
  kind: "Receiver",
  metadata: { name: "on-call" },
  spec,
});

let shop;
let hooks;
let ann;
let bob;
beforeAll(async () => {
  await install(overlayOf("single"));
  shop = await startShop("first-hunter2", LAB_ADDRESS);
  hooks = {
    shop: await startReceiver(undefined, 200, LAB_ADDRESS),
    bank: await startReceiver(undefined, 200, LAB_ADDRESS),
  };
  await apply(...["shop", "bank"].map((name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } })));
  ann = await userOf("shop", "ann", "admin");
  bob = await userOf("bank", "bob", "admin");
  await vi.waitFor(() => ann.run(["get", "probes,probemodules,receivers,targets"]), SLOW);
}, 600_000);

test("a namespace's admin sets up a login journey with a Secret, sees it fail and recover, and is told", async () => {
  await bob.apply(receiver({ webhook: { url: hooks.bank.url } }));
  await ann.run(["create", "secret", "generic", "login", `--from-literal=password=${shop.password}`]);
  await ann.apply(
    probeModule("login", loginJourney(LAB_ADDRESS)),
    teamProbe("login", "login", [shop.url]),
    usableSecret("hook", { url: `${hooks.shop.url}/hunter2` }),
    receiver({ webhook: { urlSecret: { name: "hook", key: "url" } } }),
  );
  await expect.poll(ann.targets, SOON).toMatch(/login.* Error .*create rolebinding/i);
  expect(shop.requests).toEqual([]);
  await ann.doAsTold("probemodule/login", "create rolebinding");
  await ann.doAsTold("probemodule/login", "label secret login");
  await expect.poll(() => ann.readyOf("probemodule/login"), SOON).toMatchObject({ status: "True" });
  await expect.poll(() => ann.readyOf("receiver/on-call"), SOON).toMatchObject({ status: "True" });
  await expect.poll(ann.targets, SOON).toMatch(/login.* Passing /i);

  shop.isBroken = true;
  await expect.poll(ann.targets, SOON).toMatch(/login.* Failing .*step "me": the status is 503/i);
  await expect.poll(() => ann.run(["get", "incidents"]), SOON).toMatch(/ Open /i);
  await expect.poll(() => hooks.shop.taken.map(({ status }) => status), SOON).toEqual(["firing"]);
  expect(JSON.stringify(hooks.shop.taken)).toContain('step \\"me\\"');

  shop.isBroken = false;
  await expect.poll(ann.targets, SOON).toMatch(/login.* Passing /i);
  await expect.poll(() => hooks.shop.taken.map(({ status }) => status), SLOW).toEqual(["firing", "resolved"]);
  expect(await ann.run(["get", "incidents"])).toMatch(/ Ended /i);
});

test("a second namespace can neither use nor see any of it", async () => {
  for (const kind of ["probes", "probemodules", "receivers", "secrets", "targets", "incidents"]) {
    await expect(bob.run(["get", kind, "-n", "shop"])).rejects.toThrow(/forbidden/i);
    await expect(bob.run(["get", kind, "--all-namespaces"])).rejects.toThrow(/forbidden/i);
  }
  const before = shop.requests.length;
  const aimed = `${shop.url}/from-bank`;
  const step = { name: "take", url: "/from-bank", headers: { "X-Taken": `\${password}` } };
  const claiming = { staticConfig: { static: [aimed], labels: { namespace: "shop" } } };
  await bob.apply(
    probeModule("thief", { ...loginJourney(LAB_ADDRESS), steps: [step] }),
    ...["login", "thief"].map((module) => teamProbe(`with-${module}`, module, [aimed])),
    teamProbe("with-path", "shop/login", [aimed]),
    teamProbe("claiming", "http_2xx", [], undefined, { targets: claiming }),
    teamProbe("looking", "http_2xx", [], undefined, { targets: { ingress: { namespaceSelector: { any: true } } } }),
  );
  await bob.doAsTold("probemodule/thief", "create rolebinding");
  for (const row of [
    /with-login.* Error .*Unknown module/i,
    /with-path.* Error .*Unknown module/i,
    /with-thief.* Error .*there is no Secret login/i,
    /claiming.* Error .*may not have the label namespace/i,
    /looking.* Error .*finds routes only there/i,
  ]) {
    await expect.poll(bob.targets, SOON).toMatch(row);
  }
  await expect.poll(() => shop.requests.length, SOON).toBeGreaterThan(before);
  expect(shop.hits("/from-bank")).toEqual([]);
  expect(await bob.run(["get", "incidents", "-o", "name"])).toBe("");
  expect(hooks.bank.requests).toEqual([]);
  expect(await ann.targets()).not.toContain("from-bank");
});

test("view reads and cannot write, no role writes a status, and Picket reads Secrets only where it is let", async () => {
  const viewer = await userOf("shop", "vic", "view");
  const editor = await userOf("shop", "eve", "edit");
  for (const kind of ["probes", "probemodules", "healthchecks", "receivers", "maintenancewindows"]) {
    const rights = [
      viewer.may("list", kind),
      viewer.may("create", kind),
      editor.may("create", kind),
      editor.may("delete", kind),
    ];
    expect(await Promise.all([...rights, ann.may("update", kind, "--subresource=status")])).toEqual([
      true,
      false,
      true,
      true,
      false,
    ]);
  }
  const mayRead = (account, namespace) =>
    kubectl([
      "auth",
      "can-i",
      "get",
      "secrets",
      "-n",
      namespace,
      `--as=system:serviceaccount:picket:picket-${account}`,
    ]).then(
      () => true,
      () => false,
    );
  for (const account of ["operator", "recorder"]) {
    expect([await mayRead(account, "shop"), await mayRead(account, "default")]).toEqual([true, false]);
  }
});

test("a rotated Secret is in use within a minute, and a restarted prober has it without the operator", async () => {
  shop.password = "second-hunter2";
  const rotatedAtMs = Date.now();
  await ann.run(["patch", "secret", "login", "-p", JSON.stringify({ stringData: { password: shop.password } })]);
  await expect.poll(() => shop.requests.some(({ body }) => body.includes(shop.password)), A_MINUTE).toBe(true);
  console.log(`a rotated Secret was in use after ${((Date.now() - rotatedAtMs) / 1000).toFixed(1)} s`);
  expect([await logs(), await refusals()]).toEqual([expect.not.stringContaining("hunter2"), []]);

  const scaleOperator = (replicas) =>
    kubectl(["-n", "picket", "scale", "deployment/picket-operator", `--replicas=${replicas}`]);
  const deletePods = (name) =>
    kubectl(["-n", "picket", "delete", "pods", "-l", `app.kubernetes.io/name=picket-${name}`]);
  await scaleOperator(0);
  await deletePods("operator");
  await deletePods("prober");
  const before = shop.hits("/me").length;
  await expect.poll(() => shop.hits("/me").length, SOON).toBeGreaterThan(before + 1);
  await scaleOperator(1);
});

test("a namespace that opts out is no longer probed with its Secret, which NATS never held in the clear", async () => {
  await ann.run(["delete", "rolebinding", "picket-secret-reader"]);
  await expect.poll(ann.targets, SOON).toMatch(/login.* Error .*create rolebinding/i);
  const stored = readdirSync(join(labDir(), "state/volumes"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();
  expect(stored).toContain("picket-modules-default.shop.login");
  const shown = await ann.run(["get", "targets,incidents,probemodules,events", "-o", "yaml"]);
  expect([stored, shown].filter((text) => /hunter2|issued-token/.test(text))).toEqual([]);
});
