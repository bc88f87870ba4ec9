import { judgeMesh } from "@picket/mesh/judge";
import { LinkHealth, type LinkState, type MeshPath, RETRY_MS, ROUND_MS, TIMEOUT_MS } from "@picket/mesh/link";
import type { ObservedLink } from "@picket/mesh/observations";
import { type ClusterServers, type MeshMember, planMesh } from "@picket/mesh/plan";

const STRETCH_MS = 600_000;
const SECOND_MS = 1000;

interface LossyLink extends ObservedLink {
  state: LinkState;
  /** When its next test fails, while it is up and has no failure against it. */
  failsAtMs: number;
}

/** A time in which a link was not up. */
interface Spell {
  readonly link: LossyLink;
  readonly state: LinkState;
  readonly fromMs: number;
  readonly toMs: number;
}

export interface LossOutcome {
  links: number;
  lostTests: number;
  timesDoubtful: number;
  timesDown: number;
  judgements: number;
  readonly blamed: Set<string>;
}

/**
 * Runs every link of a sound cluster through random loss, with the agent's own LinkHealth. Tests that pass on a settled
 * link change nothing, and are skipped. The judge sees each second in which a link is down, since a verdict needs one,
 * and in every ten minutes the second in which most links are in doubt.
 */
export function simulateLoss(
  members: readonly MeshMember[],
  servers: ClusterServers,
  { lostShare, durationMs, random }: { lostShare: number; durationMs: number; random: () => number },
): LossOutcome {
  // A test needs its packet and the answer.
  const failingShare = 1 - (1 - lostShare) ** 2;
  const nextFailureMs = (afterMs: number): number =>
    afterMs + ROUND_MS * (random() + Math.floor(Math.log(1 - random()) / Math.log(1 - failingShare)));
  const plans = planMesh(members, servers);
  const nodes = members.map(({ name, zone }) => {
    const links = (plans.get(name) ?? []).map(
      ({ path, peer }): LossyLink => ({ path, peer, state: "up", failsAtMs: nextFailureMs(0) }),
    );
    return { name, zone, links, reportAgeMs: 0 };
  });
  const links = nodes.flatMap((node) => node.links);
  const outcome: LossOutcome = {
    links: links.length,
    lostTests: 0,
    timesDoubtful: 0,
    timesDown: 0,
    judgements: 0,
    blamed: new Set(),
  };
  let spells: Spell[] = [];

  function runUntilSettled(link: LossyLink): void {
    const health = settledHealth(link.path);
    let atMs = link.failsAtMs;
    let state: LinkState = "up";
    let sinceMs = 0;
    for (let passes = false; ; passes = random() >= failingShare) {
      health.record(passes);
      if (!passes) outcome.lostTests++;
      if (health.stateAt(atMs) !== state) {
        const knownAtMs = atMs + (passes ? 0 : TIMEOUT_MS);
        if (state !== "up") spells.push({ link, state, fromMs: sinceMs, toMs: knownAtMs });
        state = health.stateAt(atMs);
        sinceMs = knownAtMs;
        if (state !== "up") outcome[state === "down" ? "timesDown" : "timesDoubtful"]++;
      }
      if (state === "up" && !health.isUnsettled) break;
      atMs += health.isUnsettled ? RETRY_MS : ROUND_MS;
    }
    link.failsAtMs = nextFailureMs(atMs);
  }

  function judgeAt(atMs: number): void {
    const current = spells.filter(({ fromMs, toMs }) => fromMs <= atMs && atMs < toMs);
    for (const { link, state } of current) link.state = state;
    for (const { name } of judgeMesh(nodes, new Set())) outcome.blamed.add(name);
    for (const { link } of current) link.state = "up";
    outcome.judgements++;
  }

  for (let startMs = 0; startMs < durationMs; startMs += STRETCH_MS) {
    spells = spells.filter(({ toMs }) => toMs > startMs);
    for (const link of links) while (link.failsAtMs < startMs + STRETCH_MS) runUntilSettled(link);
    for (const second of secondsToJudge(spells, startMs)) judgeAt(startMs + second * SECOND_MS);
  }
  return outcome;
}

function settledHealth(path: MeshPath): LinkHealth {
  const health = new LinkHealth(path, 0);
  health.record(true);
  return health;
}

function secondsToJudge(spells: readonly Spell[], startMs: number): Set<number> {
  const notUp = new Uint32Array(STRETCH_MS / SECOND_MS);
  const seconds = new Set<number>();
  for (const { state, fromMs, toMs } of spells) {
    const end = Math.min(notUp.length, (toMs - startMs) / SECOND_MS);
    for (let second = Math.max(0, Math.ceil((fromMs - startMs) / SECOND_MS)); second < end; second++) {
      notUp[second] = (notUp[second] ?? 0) + 1;
      if (state === "down") seconds.add(second);
    }
  }
  return seconds.add(notUp.indexOf(Math.max(...notUp)));
}
