import { cleanUp, startNats, testLog } from "@picket/testkit";
import { Registry } from "prom-client";
import { expect, test, vi } from "vitest";
import { Bus } from "./bus.ts";
import { openLink } from "./link.ts";

test("the server that was lost is left out of the first try, and only of that", async () => {
  const [lost, other] = [await startNats(), await startNats({ stopped: true })];
  const servers = [...lost.servers.servers, ...other.servers.servers];
  const dial = vi.fn(openLink);
  const bus = Bus.open({ nats: { servers, tls: false }, dial }, { ...testLog(), registry: new Registry() });
  cleanUp(() => bus.close());
  await expect.poll(() => bus.connected).toBe(true);

  dial.mockClear();
  await lost.stop();
  await expect.poll(() => dial.mock.calls.slice(0, 2).map(([nats]) => nats.servers)).toEqual([[servers[1]], servers]);
});
