import { Wakeup } from "@picket/tasks";
import { background, openBus, startNats } from "@picket/testkit";
import { expect, test } from "vitest";
import { publishEvents, publishSnapshots, readEvents, readSnapshots } from "./problems.ts";

const event = (run, sequence) => ({
  ...{ bootId: "boot", run, sequence, timeMs: 5, source: "kernel-monitor", warning: true, reason: "OOMKilling" },
  ...{ message: "killed", count: 1, condition: "", namespace: "", pod: "", podUid: "", container: "" },
});

const snapshot = (node, status) => ({
  node,
  bootId: "boot",
  conditions: [{ type: "KernelDeadlock", status, reason: "R", message: "", transitionMs: 7, source: "s" }],
  counters: [{ reason: "R", value: 0 }],
  gauges: [{ type: "KernelDeadlock", reason: "R", value: 0 }],
});

async function connected(nats) {
  const { bus } = openBus(nats);
  await expect.poll(() => bus.connected).toBe(true);
  return bus;
}

function collectEvents(bus, after) {
  const seen = { events: [], position: undefined, loaded: false };
  const onEvents = (events, { position }) => Object.assign(seen, { events: [...seen.events, ...events], position });
  background((signal) => readEvents(bus, { after, onEvents, onLoaded: () => (seen.loaded = true) }, signal));
  return seen;
}

test("an event that is sent again comes once, and a new run may use the same sequence", async () => {
  const bus = await connected(await startNats());
  await publishEvents(bus, "a.b", [event("one", 1)]);
  await publishEvents(bus, "a.b", [event("one", 1), event("one", 2)]);
  await publishEvents(bus, "a.b", [event("two", 1)]);
  const seen = collectEvents(bus);
  await expect.poll(() => seen.loaded).toBe(true);
  expect(seen.events.map(({ id }) => id)).toEqual(["a.b/boot/one/1", "a.b/boot/one/2", "a.b/boot/two/1"]);
  expect(seen.events[0]).toEqual({ ...event("one", 1), node: "a.b", id: "a.b/boot/one/1" });
});

test("a reader resumes from another's position", async () => {
  const bus = await connected(await startNats());
  await publishEvents(bus, "a", [event("one", 1)]);
  const first = collectEvents(bus);
  await expect.poll(() => first.loaded).toBe(true);
  const { position } = first;
  await publishEvents(bus, "a", [event("one", 2)]);
  const second = collectEvents(bus, position);
  await expect.poll(() => second.loaded).toBe(true);
  expect(second.events.map(({ sequence }) => sequence)).toEqual([2]);
});

test("a late reader gets only each node's last snapshot, and a wiped store is refilled", async () => {
  const nats = await startNats();
  const bus = await connected(nats);
  const read = () => {
    const seen = [];
    background((signal) => readSnapshots(bus, { onSnapshot: (one) => seen.push(one) }, signal));
    return seen;
  };
  let current = snapshot("a", "False");
  const changed = new Wakeup();
  background((signal) => publishSnapshots(bus, () => current, changed, signal));
  const early = read();
  await expect.poll(() => early.at(-1)).toEqual(current);
  current = snapshot("a", "True");
  changed.wake();
  await expect.poll(() => early.at(-1)).toEqual(current);

  const late = read();
  await expect.poll(() => late[0]).toEqual(current);

  await nats.stop();
  current = snapshot("a", "Unknown");
  await nats.start({ wipe: true });
  await expect.poll(() => late.at(-1)).toEqual(current);
});
