import { untilAborted } from "@picket/service/tasks";
import { background, openBus, startNats } from "@picket/testkit";
import { expect, test } from "vitest";
import { OwnedBucket } from "../owned-bucket.ts";
import { whileRecording } from "./recording.ts";

const { signal } = new AbortController();
const textsOf = ({ rows }) => Object.fromEntries([...rows].map(([key, bytes]) => [key, Buffer.from(bytes).toString()]));

function startRecorder(nats) {
  const recorder = { term: undefined, isStandby: false, ...openBus(nats) };
  const listener = {
    onStandby: () => Object.assign(recorder, { isStandby: true }),
    async work(term, running) {
      recorder.term = term;
      await untilAborted(running);
      recorder.term = undefined;
    },
  };
  return Object.assign(
    recorder,
    background((running) => whileRecording(recorder.bus, listener, running)),
  );
}

test("one recorder works at a time, and the next begins from what it stored", async () => {
  const nats = await startNats();
  const first = startRecorder(nats);
  await expect.poll(() => first.term?.isHeld()).toBe(true);
  const second = startRecorder(nats);
  await first.term.history.write(
    [
      ["a", Buffer.from("1")],
      ["b", Buffer.from("2")],
    ],
    signal,
  );
  await first.term.history.write([["a", undefined]], signal);
  await expect.poll(() => second.isStandby).toBe(true);
  expect(second.term).toBeUndefined();
  await first.stop();
  await expect.poll(() => second.term && textsOf(second.term.history)).toEqual({ b: "2" });
});

test("a writer that has been replaced changes nothing, and finds that out", async () => {
  const { bus } = openBus(await startNats());
  await expect.poll(() => bus.connected).toBe(true);
  const open = () => OwnedBucket.open(bus.link, bus.stores.history, signal);
  const paused = await open();
  await paused.write([["a", Buffer.from("1")]], signal);
  await paused.verify(signal);
  await (await open()).write([["a", Buffer.from("2")]], signal);
  await expect(paused.verify(signal)).rejects.toThrow("has changed under its writer");
  await expect(paused.write([["a", Buffer.from("stale")]], signal)).rejects.toThrow("wrong last sequence");
  expect(textsOf(await open())).toEqual({ a: "2" });
});

test("a recorder that outlives its store writes the history again", async () => {
  const nats = await startNats();
  const recorder = startRecorder(nats);
  await expect.poll(() => recorder.term).toBeDefined();
  await recorder.term.incidents.write([["a", Buffer.from("1")]], signal);
  await nats.stop();
  await expect.poll(() => recorder.term).toBeUndefined();
  await nats.start({ wipe: true });
  await expect.poll(() => recorder.term).toBeDefined();
  const stored = await OwnedBucket.open(recorder.bus.link, recorder.bus.stores.incidents, signal);
  expect(textsOf(stored)).toEqual({ a: "1" });
});
