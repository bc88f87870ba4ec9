import { freePort, startNats, startPicket, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { fakeNode } from "../../services/node-agent/src/problems/testing/node.ts";
import { RECOVERY, startDrill } from "./testing/drill.ts";

const TOKEN = "0123456789abcdef0123456789abcdef";

test("the hub keeps the promises about an edge whose parts fail", { timeout: 240_000 }, async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ["--cluster=hub", `--edges=${tempDir({ eu: TOKEN })}`, `--edge-listen=${address}`];
  const hub = await startPicket(["up", ...flags], { PICKET_HOST_ROOT: fakeNode().root });
  const leafnodes = { remotes: [{ url: `nats://picket-edge-eu:${TOKEN}@${address}` }] };
  const config = JSON.stringify({ jetstream: { domain: "eu" }, leafnodes, ping_interval: "3s" }, null, 1);
  const nats = await startNats({ config });
  // Whatever the drill reads, it reads at the hub.
  const drill = await startDrill(nats, { cluster: "eu", hub });
  const { services } = drill;
  const meanwhile = async () => {
    await Promise.all([drill.allStale(), drill.noUsage()]);
    await expect.poll(async () => (await drill.api("clusters")).clusters[1].connected, RECOVERY).toBe(false);
  };

  const { scheduler } = await drill.probers();
  await drill.survive("SIGKILL of an edge's scheduling prober", {
    begin: () => services[scheduler].kill("SIGKILL"),
    meanwhile: () => drill.keepsProbing(),
    end: () => drill.start(scheduler),
  });
  await drill.survive("SIGSTOP of an edge's node agent", {
    begin: () => services["node-agent"].kill("SIGSTOP"),
    meanwhile: drill.noUsage,
    end: () => services["node-agent"].kill("SIGCONT"),
  });
  await drill.survive("an edge's NATS killed", { begin: () => nats.stop(), meanwhile, end: () => nats.start() });
  await drill.survive("an edge's NATS wiped", { begin: () => nats.stop(), end: () => nats.start({ wipe: true }) });
  await drill.survive("an edge's NATS frozen", {
    begin: () => nats.signal("SIGSTOP"),
    meanwhile,
    end: () => nats.signal("SIGCONT"),
  });
});
