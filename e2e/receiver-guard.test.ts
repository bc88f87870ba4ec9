import { runPicket, writeTemp } from "@picket/testkit";
import { startReceiver } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { startBus } from "./testing/platform.ts";

test("a range that the probers are denied is closed to Receivers too", async () => {
  const [hook, { start }] = await Promise.all([startReceiver(), startBus()]);
  const spec = { webhook: { url: hook.url } };
  const receiver = { apiVersion: "picket.dev/v1alpha1", kind: "Receiver", metadata: { name: "on-call" }, spec };
  const file = writeTemp("receiver.json", JSON.stringify(receiver));
  const [api] = await Promise.all([start("metrics-api"), start("recorder", `--probes=${file}`)]);
  const sample = () => runPicket(["notify", "test", "on-call", `--server=${api.url}`]);
  await expect.poll(sample).toMatchObject({ code: 0 });

  await start("prober", "--deny-cidr=127.0.0.0/8");
  await expect.poll(async () => (await sample()).stderr).toContain("is in --deny-cidr");
});
