import { provisionStores } from "@picket/bus/provision";
import { background, openBus, startNatsCluster } from "@picket/testkit";
import { expect, test, vi } from "vitest";
import { RECOVERY, startDrill } from "./testing/drill.ts";

test("the platform survives the loss of one NATS server of three, and of all", { timeout: 300_000 }, async () => {
  const { nodes, ...nats } = await startNatsCluster();
  const { bus } = openBus(nats);
  await new Promise((resolve) => background((signal) => provisionStores(bus, 3, resolve, signal)));
  const drill = await startDrill(nats);
  /** Once every server has caught up: a second loss before that is a loss of two. */
  const leaderOf = (store) =>
    vi.waitFor(async () => {
      for (const { stream } of Object.values(bus.stores)) {
        const { cluster } = await bus.link.jsm.streams.info(stream);
        expect(
          cluster.replicas.map(({ current }) => current),
          stream,
        ).toEqual([true, true]);
      }
      return nodes[(await bus.link.jsm.streams.info(store.stream)).cluster.leader.slice(1)];
    }, RECOVERY);

  // These faults do not end: the platform has to recover on the two servers that are left.
  const killed = await leaderOf(bus.stores.jobs);
  await drill.survive("one server of three killed", { begin: () => killed.stop() });
  await drill.survive("that server back", { begin: () => killed.start(), meanwhile: () => leaderOf(bus.stores.jobs) });
  const frozen = await leaderOf(bus.stores.leases);
  await drill.survive("one server of three frozen", { begin: () => frozen.signal("SIGSTOP") });
  await drill.survive("that server thawed", {
    begin: () => frozen.signal("SIGCONT"),
    meanwhile: () => leaderOf(bus.stores.jobs),
  });

  const kept = await leaderOf(bus.stores.clock);
  const majority = nodes.filter((node) => node !== kept);
  await drill.survive("two servers of three killed", {
    begin: () => Promise.all(majority.map((node) => node.stop())),
    meanwhile: drill.allStale,
    end: () => Promise.all(majority.map((node) => node.start())),
  });
  await drill.survive("all three servers killed", {
    begin: () => Promise.all(nodes.map((node) => node.stop())),
    end: () => Promise.all(nodes.map((node) => node.start())),
  });
});
