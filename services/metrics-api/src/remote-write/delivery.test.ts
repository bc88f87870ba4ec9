import { testLog } from "@picket/testkit";
import { Registry } from "prom-client";
import { expect, test } from "vitest";
import { SampleDelivery } from "./delivery.ts";
import { writeMetrics } from "./metrics.ts";

function setUp(write) {
  const registry = new Registry();
  const state = { trouble: undefined };
  const onTrouble = (detail) => {
    state.trouble = detail;
  };
  const options = {
    receiver: { write },
    queueBytes: 100,
    metrics: writeMetrics(registry),
    log: testLog().log,
    onTrouble,
  };
  const delivery = new SampleDelivery(options);
  const add = (timestampMs, ...sizes) =>
    delivery.add(sizes.map((size) => ({ body: new Uint8Array(size), samples: 5, timestampMs, isStaleMarkers: false })));
  return { state, registry, add, drain: () => delivery.drain(new AbortController().signal) };
}

test("what a full queue drops is counted, and is a fault until a later round has arrived", async () => {
  const { state, registry, add, drain } = setUp(async () => undefined);
  add(1, 60);
  add(2, 60);
  await drain();
  expect(state.trouble).toBe("the queue was full, and its oldest samples were dropped");
  expect(await registry.metrics()).toContain('dropped_samples_total{reason="queue_full"} 5');
  add(3, 60);
  await drain();
  expect(state.trouble).toBeUndefined();
});

test("one refused request in each round stays a fault, though the others arrive", async () => {
  const { state, add, drain } = setUp(async (body) =>
    body.length === 1 ? { isRetriable: false, detail: "400" } : undefined,
  );
  for (const timestampMs of [1, 2]) {
    add(timestampMs, 1, 2, 2, 2, 2, 2);
    await drain();
    expect(state.trouble).toBe("400; those samples were dropped");
  }
});
