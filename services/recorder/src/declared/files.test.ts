import { writeFileSync } from "node:fs";
import { background, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { FileObjects } from "./files.ts";

const objectOf = (kind, metadata, spec, apiVersion = "apiVersion: picket.dev/v1alpha1\n") =>
  `---\n${apiVersion}kind: ${kind}\nmetadata: {${metadata}}\nspec: ${spec}\n`;
const receiver = (url) => objectOf("Receiver", "name: on-call, namespace: shop", `{webhook: {url: "${url}"}}`);
const ONCE = "{start: 2027-01-09T22:00:00Z, end: 2027-01-09T23:00:00Z}";

async function watch(text) {
  const path = writeTemp("probes.yaml", text);
  const files = new FileObjects([path]);
  background((signal) => files.run(signal));
  await expect.poll(() => files.loaded).toBe(true);
  return { files, path };
}

test("a file's Receivers hear of everything, and its windows cover the namespace that they name", async () => {
  const windows = ["name: a, namespace: shop", "name: b", "name: c, namespace: picket"];
  const flux = objectOf(
    "Receiver",
    "name: github",
    "{type: github}",
    "apiVersion: notification.toolkit.fluxcd.io/v1\n",
  );
  const text =
    receiver("http://a.test") + flux + windows.map((one) => objectOf("MaintenanceWindow", one, ONCE)).join("");
  const { files } = await watch(`\ufeff# Ours\n---\n${text}---\n`.replaceAll("\n", "\r\n"));
  expect(files.receivers).toMatchObject([{ id: "shop/on-call", isGlobal: true }]);
  expect([files.windows.map(({ isGlobal }) => isGlobal), files.faults]).toEqual([[false, true, true], []]);
});

test.for([
  [objectOf("Reciever", "name: a", "{webhook: {url: http://a.test}}"), "kind: must be Receiver"],
  [objectOf("Receiver", "name: a", "{webhook: {url: http://a.test}}", ""), "apiVersion: required"],
  [objectOf("MaintenanceWindow", "name: a", "{start: tonight}"), "probes.yaml:5: spec.start: must be a time"],
  [receiver("http://a.test") + receiver("http://b.test"), "an earlier one has this name"],
])("a mistake that would keep people from being told is a fault: %#", async ([text, detail]) => {
  const { files } = await watch(text);
  expect(files.faults[0].detail).toContain(detail);
});

test("a bad edit leaves the last good version in use, and an edit of something else leaves it the same", async () => {
  const { files, path } = await watch(receiver("http://a.test"));
  const [first] = files.receivers;
  writeFileSync(path, receiver("a.test"));
  await expect
    .poll(() => files.faults)
    .toMatchObject([{ kind: "Receiver", name: "on-call", reason: "invalid_object" }]);
  expect(files.receivers[0]).toBe(first);
  writeFileSync(path, receiver("http://a.test") + objectOf("MaintenanceWindow", "name: a", ONCE));
  await expect.poll(() => files.windows).toHaveLength(1);
  expect([files.receivers[0] === first, files.faults]).toEqual([true, []]);
});
