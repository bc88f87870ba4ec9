import type { ShortList } from "./lists.ts";

/** What is broken. `network` is the way between the hosts, or to the API server, where no one node is to blame. */
export type MeshVerdictKind = "node" | "zone" | "pod-network" | "services" | "dns" | "mtu" | "network";

export interface MeshVerdict {
  readonly kind: MeshVerdictKind;
  /** A node, a zone, two zones as `A/B`, a server, or "cluster". */
  readonly name: string;
  /** What `name` is. Only a verdict on a node becomes a condition. */
  readonly scope: "node" | "zone" | "server" | "cluster";
  /** Why, in a word. */
  readonly reason: string;
  /** The evidence, in a sentence. */
  readonly detail: string;
}

export interface MeshVerdictJson extends MeshVerdict {
  readonly since: string;
  /** These two are set on a verdict on a node. */
  readonly zone?: string;
  readonly condition?: string;
}

/** How many links were tested, and how many of them are down. */
export interface LinkCountJson {
  readonly links: number;
  readonly down: number;
}

/** The links from the nodes of one zone to those of another, or of the same. */
export interface ZonePairJson {
  readonly from: string;
  readonly to: string;
  readonly host: LinkCountJson;
  readonly pod: LinkCountJson;
  /** The median on the host path. */
  readonly roundTripSeconds?: number;
}

/** The body of `/api/v1/mesh`. */
export interface MeshJson {
  readonly time: string;
  /** How many nodes take part. */
  readonly nodes: number;
  /** How many of them have sent their tests lately. */
  readonly reporting: number;
  /** A node with no zone is in the zone "". */
  readonly zones: readonly { readonly name: string; readonly nodes: number; readonly reporting: number }[];
  readonly zonePairs: readonly ZonePairJson[];
  /** The widest first. */
  readonly verdicts: readonly MeshVerdictJson[];
}

/** Five zones have this many pairs. */
const PAIRS_SHOWN = 25;

/** The pairs of zones with the most links down come first. */
export function worstZonePairs({ zonePairs }: MeshJson): ShortList<ZonePairJson> {
  const shareDown = ({ host, pod }: ZonePairJson): number => (host.down + pod.down) / (host.links + pod.links);
  const items = zonePairs.toSorted((a, b) => shareDown(b) - shareDown(a)).slice(0, PAIRS_SHOWN);
  return { total: zonePairs.length, items };
}

export function formatZone(name: string): string {
  return name || "(no zone)";
}

export function formatLinks({ links, down }: LinkCountJson): string {
  if (links === 0) return "-";
  return down > 0 ? `${down} of ${links} down` : `${links} up`;
}

export function formatRoundTrip({ roundTripSeconds }: ZonePairJson): string {
  return roundTripSeconds === undefined ? "-" : `${(roundTripSeconds * 1000).toFixed(1)} ms`;
}

/** What a verdict is about, such as "zone eu-1a". */
export function describeBlamed({ scope, name }: MeshVerdict): string {
  return scope === "cluster" ? "whole cluster" : `${scope} ${formatZone(name)}`;
}

/** It never says that all is well about nodes that were not heard. */
export function describeMesh({ nodes, reporting, verdicts }: MeshJson): string {
  if (nodes === 0) return "No node takes part in the mesh. Add the component mesh, or start the agents with --mesh.";
  if (nodes === 1) return "Only one node takes part in the mesh, so it has no peer to test.";
  const isSound = verdicts.length === 0 && reporting > 1;
  return `${isSound ? "The mesh finds nothing broken. " : ""}Nodes reporting: ${reporting} of ${nodes}.`;
}

/** It is empty while every zone has a node that reports. */
export function describeSilentZones({ zones }: MeshJson): string {
  const silent = zones.filter(({ reporting }) => reporting === 0).map(({ name }) => formatZone(name));
  return silent.length > 0 ? `No node reports from: ${silent.join(", ")}` : "";
}
