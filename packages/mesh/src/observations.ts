import type { MeshVerdict } from "@picket/api";
import type { LinkState, MeshPath } from "./link.ts";

/** A report comes with each round, so one that is older than this is from an agent that is frozen or cut off. */
export const REPORT_FRESH_MS = 25_000;

/** One link, as the node at its start last saw it. */
export interface ObservedLink {
  readonly path: MeshPath;
  /** The node or the server at its end. */
  readonly peer: string;
  /** The node that a server runs on, if that is known. */
  readonly serverNode?: string;
  readonly state: LinkState;
}

/** A node of the mesh. */
export interface MeshNode {
  readonly name: string;
  readonly zone: string;
  /** Those of its last report. */
  readonly links: readonly ObservedLink[];
  /** It is infinite if there has been no report. */
  readonly reportAgeMs: number;
}

/** Whether this verdict was given last time. It then holds until its links are up, so that it does not flap. */
export type IsStanding = (scope: MeshVerdict["scope"], name: string) => boolean;

/** A verdict on one path, before it is given its kind. */
export type PathFinding = Omit<MeshVerdict, "kind">;

/** The name of a verdict on no part of the cluster in particular. */
export const WHOLE_CLUSTER = "cluster";

export function hasFreshReport({ reportAgeMs }: MeshNode): boolean {
  return reportAgeMs < REPORT_FRESH_MS;
}

/** Past this many, nodes that fail together have one cause, and none of them is to blame. */
export function mostToBlame(nodeCount: number): number {
  return Math.max(1, nodeCount / 3);
}

/** The links that are not up. They are grounds to hold a verdict back, or to keep one. */
export function suspect<Link extends Pick<ObservedLink, "state">>(links: readonly Link[]): Link[] {
  return links.filter(({ state }) => state !== "up");
}

/** The links that are grounds for a verdict. */
export function failing<Link extends Pick<ObservedLink, "state">>(links: readonly Link[], isStanding: boolean): Link[] {
  return isStanding ? suspect(links) : links.filter(({ state }) => state === "down");
}

/** Whether `some` are as good as all of `links`. A few may not have been tested since the fault began. */
export function isNearlyAll(some: readonly unknown[], links: readonly unknown[]): boolean {
  return some.length > 0 && some.length >= 0.8 * links.length;
}

export function areNearlyAllSuspect(links: readonly Pick<ObservedLink, "state">[]): boolean {
  return isNearlyAll(suspect(links), links);
}

export function isMost(some: readonly unknown[], links: readonly unknown[]): boolean {
  return some.length > links.length / 2;
}

/** The nodes as they are, except that links of these paths are no grounds for a new verdict. They still uphold one. */
export function withDoubtsOn(paths: readonly MeshPath[], nodes: readonly MeshNode[]): readonly MeshNode[] {
  const isCapped = ({ path, state }: ObservedLink): boolean => state === "down" && paths.includes(path);
  const cap = (link: ObservedLink): ObservedLink => (isCapped(link) ? { ...link, state: "doubtful" } : link);
  return nodes.map((node) => (node.links.some(isCapped) ? { ...node, links: node.links.map(cap) } : node));
}
