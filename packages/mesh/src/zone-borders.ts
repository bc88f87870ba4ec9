import { groupBy } from "@picket/api";
import {
  areNearlyAllSuspect,
  failing,
  hasFreshReport,
  type IsStanding,
  isMost,
  isNearlyAll,
  type MeshNode,
  type ObservedLink,
  type PathFinding,
  suspect,
} from "./observations.ts";

/** A tested link between two nodes. */
export interface PeerLink extends Pick<ObservedLink, "state"> {
  readonly from: MeshNode;
  readonly to: MeshNode;
}

export interface BorderFindings {
  readonly findings: readonly PathFinding[];
  /** The links that no broken border explains. */
  readonly rest: readonly PeerLink[];
  /** The zones on either side of a border that seems broken. */
  readonly zones: ReadonlySet<string>;
}

/** A zone that is cut off, or two that are cut from each other. */
interface BrokenBorder {
  readonly zones: readonly string[];
  /** The links across it, in each direction that fails. */
  readonly links: readonly PeerLink[];
}

export function countDistinct(links: readonly PeerLink[], end: "from" | "to"): number {
  return new Set(links.map((link) => link[end])).size;
}

/** Finds the borders across which nearly every link fails. A zone of one node has none of its own: that is the node. */
export function judgeBorders(
  links: readonly PeerLink[],
  byZone: ReadonlyMap<string, readonly MeshNode[]>,
  isStanding: IsStanding,
): BorderFindings {
  const borders: BrokenBorder[] = [];
  let crossing = links.filter(({ from, to }) => from.zone !== to.zone);
  for (let cut = findCutZone(crossing, byZone); cut; cut = findCutZone(crossing, byZone)) {
    const explained = new Set(cut.links);
    borders.push(cut);
    crossing = crossing.filter((link) => !explained.has(link));
  }
  const lost = lostInOwnZone(links);
  borders.push(
    ...findCutPairs(
      crossing.filter(({ to }) => !lost.has(to)),
      byZone,
    ),
  );
  const explained = new Set(borders.flatMap((border) => border.links));
  return {
    findings: borders.flatMap((border) => findingOf(border, isStanding) ?? []),
    rest: links.filter((link) => !explained.has(link)),
    zones: new Set(borders.flatMap((border) => border.zones)),
  };
}

/**
 * Finds the zones that fail within as well as across their border, as behind a firewall of their subnet. Each of their
 * nodes looks broken by itself, so these come first. If they hold most nodes, the trouble is wider than a zone.
 */
export function judgeDarkZones(
  links: readonly PeerLink[],
  byZone: ReadonlyMap<string, readonly MeshNode[]>,
  isStanding: IsStanding,
): BorderFindings {
  const within = groupBy(
    links.filter(({ from, to }) => from.zone === to.zone),
    ({ from }) => from.zone,
  );
  const dark = [...within].flatMap(([zone, own]): BrokenBorder[] => {
    if (!areNearlyAllSuspect(own)) return [];
    const inward = links.filter(({ from, to }) => from.zone !== zone && to.zone === zone);
    const outward = links.filter(({ from, to }) => from.zone === zone && to.zone !== zone);
    const broken = [inward, outward].filter(areNearlyAllSuspect).flat();
    return broken.length > 0 ? [{ zones: [zone], links: broken }] : [];
  });
  const zones = new Set(dark.flatMap((border) => border.zones));
  const nodes = [...byZone.values()].flat();
  const darkNodes = nodes.filter(({ zone }) => zones.has(zone));
  if (zones.size === 0 || isMost(darkNodes, nodes)) return { findings: [], rest: links, zones: new Set() };
  return {
    findings: dark.flatMap((border) => findingOf(border, isStanding) ?? []),
    rest: links.filter(({ from, to }) => !zones.has(from.zone) && !zones.has(to.zone)),
    zones,
  };
}

/** If all links that fail have one node at an end, it is that node's trouble. */
function hasSeveralAtEachEnd(links: readonly PeerLink[]): boolean {
  return countDistinct(links, "from") > 1 && countDistinct(links, "to") > 1;
}

/** The zone that explains the most failures, if nearly all links into it or out of it fail. */
function findCutZone(
  crossing: readonly PeerLink[],
  byZone: ReadonlyMap<string, readonly MeshNode[]>,
): BrokenBorder | undefined {
  const linksByZone = new Map<string, PeerLink[]>();
  for (const end of ["from", "to"] as const) {
    for (const [zone, links] of groupBy(crossing, (link) => link[end].zone)) {
      const suspects = suspect(links);
      if (!isNearlyAll(suspects, links) || !hasSeveralAtEachEnd(suspects)) continue;
      linksByZone.set(zone, [...(linksByZone.get(zone) ?? []), ...links]);
    }
  }
  const isSilent = (zone: string): boolean => !byZone.get(zone)?.some(hasFreshReport);
  const [first, second] = Array.from(linksByZone, ([zone, links]) => ({
    zone,
    links,
    count: suspect(links).length,
  })).sort((a, b) => b.count - a.count || Number(isSilent(b.zone)) - Number(isSilent(a.zone)));
  if (!first) return undefined;
  // Of two zones, each is cut off as much as the other, unless one can no longer reach the bus.
  const isBorderOfTwo = (other: string): boolean =>
    !isSilent(first.zone) && first.links.every(({ from, to }) => from.zone === other || to.zone === other);
  const zones = second && isBorderOfTwo(second.zone) ? [first.zone, second.zone].sort() : [first.zone];
  return { zones, links: first.links };
}

/** The nodes that even their own zone does not reach. With many zones, all links between two may end at such nodes. */
function lostInOwnZone(links: readonly PeerLink[]): Set<MeshNode> {
  const within = links.filter(({ from, to }) => from.zone === to.zone);
  const byNode = [...groupBy(within, ({ to }) => to)];
  return new Set(byNode.filter(([, own]) => areNearlyAllSuspect(own)).map(([node]) => node));
}

function findCutPairs(crossing: readonly PeerLink[], byZone: ReadonlyMap<string, readonly MeshNode[]>): BrokenBorder[] {
  const isAlone = (node: MeshNode): boolean => byZone.get(node.zone)?.length === 1;
  // What nearly nobody reaches is that node's trouble, even if it is all of its zone.
  const telling = [...groupBy(crossing, ({ to }) => to)].flatMap(([node, links]) =>
    isAlone(node) && areNearlyAllSuspect(links) ? [] : links,
  );
  const directions = [...groupBy(telling, ({ from, to }) => JSON.stringify([from.zone, to.zone])).values()];
  const broken = directions.filter((links) => {
    const suspects = suspect(links);
    return isNearlyAll(suspects, links) && (countDistinct(suspects, "to") > 1 || links.every(({ to }) => isAlone(to)));
  });
  const byPair = groupBy(broken.flat(), ({ from, to }) => JSON.stringify([from.zone, to.zone].sort()));
  return Array.from(byPair, ([pair, links]) => ({ zones: JSON.parse(pair), links }));
}

/** One observer's word is never enough. */
function findingOf({ zones, links }: BrokenBorder, isStanding: IsStanding): PathFinding | undefined {
  const name = zones.join("/");
  const down = failing(links, isStanding("zone", name));
  if (!isNearlyAll(down, links) || countDistinct(down, "from") < 2) return undefined;
  const [zone, other = "the other zones"] = zones.map((one) => one || "the nodes with no zone");
  const detail = `${down.length} of ${links.length} links between ${zone} and ${other} fail`;
  return { scope: "zone", name, reason: zones.length > 1 ? "BorderCut" : "ZoneCutOff", detail };
}
