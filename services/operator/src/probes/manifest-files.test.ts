import { expect, test } from "vitest";
import { readManifests } from "./manifest-files.ts";

const PROBE = "apiVersion: monitoring.coreos.com/v1\nkind: Probe\nmetadata: {name: web}\n";

test("of a file, only the documents that hold manifests are kept for its next edit", async () => {
  const text = `${PROBE}---\nkind: ConfigMap\n---\nplain text\n`;
  const first = await readManifests("a.yaml", undefined, text);
  expect([...first.parsed.parts.keys()]).toEqual([PROBE]);
  expect([...first.byDocument.keys()]).toEqual([first.manifests[0].document]);

  const second = await readManifests("a.yaml", first, `${text}---\nkind: Service\n`);
  expect(second.manifests[0]).toBe(first.manifests[0]);
  expect(second.errors).toMatchObject([{ message: expect.stringContaining("plain text") }]);
});
