import { judgeMesh, verdictKey } from "../judge.ts";
import { LinkHealth, RETRY_MS, ROUND_MS, TIMEOUT_MS } from "../link.ts";
import { planMesh } from "../plan.ts";

const TICK_MS = 500;
const JUDGE_EVERY_MS = 1000;

/** A seeded source of numbers from 0 to 1. */
export function randomOf(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const more = (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)) ^ mixed;
    return ((more ^ (more >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Members in zones of these sizes. The node `b3` is the fourth of the zone `b`. */
export function membersOf(...sizes) {
  return sizes.flatMap((size, index) => {
    const zone = String.fromCharCode(97 + index);
    return Array.from({ length: size }, (_, n) => ({
      name: `${zone}${n}`,
      zone,
      address: "",
      port: 1,
      podAddress: "pod",
    }));
  });
}

export const SERVERS = {
  service: { address: "service", port: 443 },
  apiServers: ["api0", "api1", "api2"].map((name) => ({ name, address: name, port: 443 })),
  nameServers: ["dns0", "dns1", "dns2"].map((name) => ({ name, address: name, port: 53 })),
};

/**
 * Agents that test at their real pace, with the real state of each link, and the real judge. Set `loss(from, link)` to the
 * share of such tests that fail, and `canReport(node)` to cut agents off from the bus.
 */
export function simulate(members, seed = 1) {
  const random = randomOf(seed);
  const plans = planMesh(members, SERVERS);
  const agents = members.map(({ name, zone }) => {
    const roundAtMs = Math.floor((random() * ROUND_MS) / TICK_MS) * TICK_MS;
    const tests = plans
      .get(name)
      .map((target) => ({ target, health: new LinkHealth(target.path, 0), dueMs: roundAtMs }));
    return { name, zone, roundAtMs, tests, links: [], reportedAtMs: Number.NEGATIVE_INFINITY };
  });
  const scene = { nowMs: 0, loss: () => 0, canReport: () => true, verdicts: [], run };

  function tick(agent) {
    const { nowMs } = scene;
    const untilRoundMs = ROUND_MS - ((nowMs - agent.roundAtMs + ROUND_MS) % ROUND_MS);
    let hasNews = untilRoundMs === ROUND_MS;
    for (const test of agent.tests) {
      if (test.dueMs > nowMs) continue;
      const passes = !test.isTimingOut && random() >= scene.loss(agent, test.target);
      // A failure is known only once its time is up.
      if (!passes && !test.isTimingOut) {
        Object.assign(test, { isTimingOut: true, dueMs: nowMs + TIMEOUT_MS });
        continue;
      }
      const before = test.health.stateAt(nowMs);
      test.health.record(passes);
      hasNews ||= before !== test.health.stateAt(nowMs);
      test.dueMs = nowMs + (test.health.isUnsettled ? RETRY_MS - (passes ? 0 : TIMEOUT_MS) : untilRoundMs);
      test.isTimingOut = false;
    }
    if (!hasNews || !scene.canReport(agent)) return;
    agent.links = agent.tests.map(({ target: { path, peer }, health }) => ({
      path,
      peer,
      state: health.stateAt(nowMs),
    }));
    agent.reportedAtMs = nowMs;
  }

  /** Returns, for each verdict that was given meanwhile, after how many seconds it was first and last given. */
  function run(seconds) {
    const startMs = scene.nowMs;
    const seen = {};
    while (scene.nowMs < startMs + seconds * 1000) {
      scene.nowMs += TICK_MS;
      for (const agent of agents) tick(agent);
      if (scene.nowMs % JUDGE_EVERY_MS > 0) continue;
      const nodes = agents.map(({ name, zone, links, reportedAtMs }) => ({
        name,
        zone,
        links,
        reportAgeMs: scene.nowMs - reportedAtMs,
      }));
      scene.verdicts = judgeMesh(nodes, new Set(scene.verdicts.map(verdictKey)));
      const second = (scene.nowMs - startMs) / 1000;
      for (const key of scene.verdicts.map(verdictKey)) seen[key] = { first: seen[key]?.first ?? second, last: second };
    }
    return seen;
  }
  run((2 * ROUND_MS) / 1000);
  return scene;
}
