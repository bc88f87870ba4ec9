import { startNats, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { startDrill } from "./testing/drill.ts";
import { INTERVAL_MS } from "./testing/platform.ts";

const HOUR_MS = 3_600_000;

/** Linux has no namespace for the wall clock, so it is moved inside the process. SIGUSR2 moves it to the other side. */
function clockOffBy(offsetMs) {
  const preload = `
    let offsetMs = ${offsetMs};
    process.on("SIGUSR2", () => { offsetMs = -offsetMs; });
    const { now } = Date;
    Date.now = () => now() + offsetMs;
    globalThis.Date = new Proxy(Date, {
      construct: (real, args, made) => Reflect.construct(real, args.length > 0 ? args : [Date.now()], made),
    });
    Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + offsetMs });`;
  return { NODE_OPTIONS: `--require=${writeTemp("clock.cjs", preload)}` };
}

test("wrong clocks, and clocks that jump, change nothing that is shown", async () => {
  const offsets = { "prober-a": 1, "prober-b": -1, "node-agent": 24, "metrics-api": -5, operator: 3 };
  const env = Object.fromEntries(Object.entries(offsets).map(([name, hours]) => [name, clockOffBy(hours * HOUR_MS)]));
  const drill = await startDrill(await startNats(), { env });
  for (const [name, hours] of Object.entries(offsets)) {
    expect((new Date(drill.services[name].lines[0].time) - Date.now()) / HOUR_MS).toBeCloseTo(hours, 1);
  }
  const expectTrueTimes = async () => {
    for (const { result } of (await drill.api("targets?search=/web%20")).targets) {
      expect(Math.abs(Date.parse(result.at) - Date.now())).toBeLessThan(3 * INTERVAL_MS);
    }
    for (const { time } of (await drill.api("problems")).events)
      expect(Date.parse(time)).toBeLessThan(Date.now() + 1000);
  };
  await expectTrueTimes();

  const { scheduler } = await drill.probers();
  await drill.survive("a takeover by a prober whose clock is two hours off", {
    begin: () => drill.services[scheduler].kill("SIGKILL"),
    meanwhile: () => drill.keepsProbing(),
    end: () => drill.start(scheduler),
  });
  await drill.survive("every clock jumps by hours", {
    begin: () => Object.values(drill.services).map((service) => service.kill("SIGUSR2")),
  });
  await expectTrueTimes();
  await drill.survive("silence from a node whose clock is wrong", {
    begin: () => drill.services["node-agent"].kill("SIGSTOP"),
    meanwhile: drill.noUsage,
    end: () => drill.services["node-agent"].kill("SIGCONT"),
  });
});
