import { createServer } from "node:http";
import { cleanUp, serve, testLog, writeTemp } from "@picket/testkit";
import { expect, test, vi } from "vitest";
import { Kube } from "./client.ts";
import { EventRecorder } from "./events.ts";

const EVENT = { object: { apiVersion: "v1", kind: "Node", name: "n" }, type: "Warning", reason: "R", message: "m" };

/** Writes an Event to a server that answers 403 with this message. */
async function forbiddenWith(message) {
  const port = await serve(createServer((_, response) => response.writeHead(403).end(JSON.stringify({ message }))));
  const config = {
    "current-context": "test",
    clusters: [{ name: "test", cluster: { server: `http://127.0.0.1:${port}`, "insecure-skip-tls-verify": true } }],
    contexts: [{ name: "test", context: { cluster: "test" } }],
  };
  const kube = await Kube.load(writeTemp("kubeconfig", JSON.stringify(config)), {});
  cleanUp(() => kube.close());
  const recorder = new EventRecorder(kube, "test", testLog().log);
  return () => recorder.write(EVENT, new AbortController().signal);
}

test("a missing right is worth a retry only for as long as an API server takes to start", async () => {
  const write = await forbiddenWith('events is forbidden: User "a" cannot create resource "events" in API group ""');
  const now = vi.spyOn(performance, "now").mockReturnValue(1000);
  await expect(write()).rejects.toThrow("forbidden");
  now.mockReturnValue(11_000);
  await expect(write()).resolves.toBeUndefined();
});

test("a namespace that is being deleted is not", async () => {
  const write = await forbiddenWith("unable to create new content in namespace a because it is being terminated");
  await expect(write()).resolves.toBeUndefined();
});
