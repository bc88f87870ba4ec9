import { groupBy } from "@picket/api";
import { ROUND_MS, TIMEOUT_MS } from "./link.ts";
import {
  areNearlyAllSuspect,
  failing,
  type IsStanding,
  isMost,
  isNearlyAll,
  type MeshNode,
  mostToBlame,
  type PathFinding,
  suspect,
  WHOLE_CLUSTER,
} from "./observations.ts";
import { countDistinct, judgeBorders, judgeDarkZones, type PeerLink } from "./zone-borders.ts";

const MAX_NAMED_OBSERVERS = 3;

export interface PeerFindings {
  readonly findings: readonly PathFinding[];
  /** The nodes that seem to have trouble on this path, or share that of a zone or of all. */
  readonly involved: ReadonlySet<MeshNode>;
}

/** Judges one path between nodes: dark zones, the observers, the zones' borders, the whole, and last each node. */
export function judgeBetweenNodes(
  tested: readonly PeerLink[],
  byZone: ReadonlyMap<string, readonly MeshNode[]>,
  isStanding: IsStanding,
): PeerFindings {
  if (suspect(tested).length === 0) return { findings: [], involved: new Set() };
  const dark = judgeDarkZones(tested, byZone, isStanding);
  const links = dark.rest;
  // A node that reaches nobody says nothing of the others.
  const reachingNobody = new Map(
    [...groupBy(links, ({ from }) => from)].filter(([node, own]) => reachesNobody(node, own, byZone)),
  );
  const trusted = links.filter(({ from }) => !reachingNobody.has(from));
  const borders = judgeBorders(trusted, byZone, isStanding);
  const unreached = new Map([...groupBy(borders.rest, ({ to }) => to)].filter(([, all]) => isMost(suspect(all), all)));

  const nodes = [...byZone.values()].flat();
  const isWide =
    Math.max(unreached.size, reachingNobody.size) > mostToBlame(nodes.length) ||
    (trusted.length === 0 && links.length > 0);
  if (isWide) {
    const down = failing(links, isStanding("cluster", WHOLE_CLUSTER));
    const detail = `${suspect(tested).length} of ${tested.length} links between nodes fail, so no node is blamed`;
    const finding = { scope: "cluster", name: WHOLE_CLUSTER, reason: "Widespread", detail } as const;
    return { findings: down.length > 0 ? [finding] : [], involved: new Set(nodes) };
  }

  const ofNodes = new Map<MeshNode, PathFinding | undefined>();
  const reached = reachedLately(reachingNobody.size > 0 ? trusted : []);
  for (const [node, own] of reachingNobody) ofNodes.set(node, judgeObserver(node, own, reached, isStanding));
  for (const [node, all] of unreached) ofNodes.set(node, judgeUnreached(node, all, isStanding) ?? ofNodes.get(node));
  const zones = [...dark.zones, ...borders.zones];
  return {
    findings: [...dark.findings, ...borders.findings, ...[...ofNodes.values()].flatMap((finding) => finding ?? [])],
    involved: new Set([...ofNodes.keys(), ...zones.flatMap((zone) => byZone.get(zone) ?? [])]),
  };
}

/** In a zone that is cut off, most of a node's links fail too, but not those within the zone. */
function reachesNobody(
  node: MeshNode,
  own: readonly PeerLink[],
  byZone: ReadonlyMap<string, readonly MeshNode[]>,
): boolean {
  if (own.length < 2 || !areNearlyAllSuspect(own)) return false;
  const inZone = own.filter(({ to }) => to.zone === node.zone);
  return byZone.get(node.zone)?.length === 1 || areNearlyAllSuspect(inZone);
}

/** An older report may be from before the fault, by a node that has since been cut off from the bus. */
function reachedLately(links: readonly PeerLink[]): Set<MeshNode> {
  const isRecent = ({ from, state }: PeerLink): boolean => state === "up" && from.reportAgeMs < ROUND_MS + TIMEOUT_MS;
  return new Set(links.filter(isRecent).map(({ to }) => to));
}

/** The observer is at fault only if others do reach its peers. */
function judgeObserver(
  { name }: MeshNode,
  own: readonly PeerLink[],
  reached: ReadonlySet<MeshNode>,
  isStanding: IsStanding,
): PathFinding | undefined {
  const stands = isStanding("node", name);
  const down = failing(own, stands);
  const reachedByOthers = down.filter(({ to }) => reached.has(to));
  if (!isNearlyAll(down, own) || !(stands || isMost(reachedByOthers, down))) return undefined;
  const detail = `it fails to reach ${down.length} of its ${own.length} peers, which others reach`;
  return { scope: "node", name, reason: "CannotReachPeers", detail };
}

function judgeUnreached({ name }: MeshNode, all: readonly PeerLink[], isStanding: IsStanding): PathFinding | undefined {
  const down = failing(all, isStanding("node", name));
  if (!isMost(down, all) || countDistinct(down, "from") < 2) return undefined;
  const observers = down.map(({ from }) => from.name).sort();
  const named = observers.slice(0, MAX_NAMED_OBSERVERS).join(", ") + (down.length > MAX_NAMED_OBSERVERS ? ", ..." : "");
  const detail = `${down.length} of ${all.length} observers fail to reach it (${named})`;
  return { scope: "node", name, reason: "Unreachable", detail };
}
