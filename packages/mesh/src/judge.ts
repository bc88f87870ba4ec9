import { groupBy, type MeshVerdict, type MeshVerdictKind } from "@picket/api";
import { judgeBetweenNodes } from "./between-nodes.ts";
import type { MeshPath } from "./link.ts";
import { hasFreshReport, type MeshNode, type PathFinding } from "./observations.ts";
import { judgeServers } from "./to-servers.ts";
import type { PeerLink } from "./zone-borders.ts";

/** How the findings of one path between nodes become verdicts. */
interface PeerPathRule {
  readonly path: MeshPath;
  /** A link counts only while the links of these paths, between the same two nodes, are up. */
  readonly restsOn: readonly MeshPath[];
  readonly kinds: Readonly<Record<"node" | "zone" | "cluster", MeshVerdictKind>>;
  /** It comes before the detail. */
  readonly lead: string;
}

const MTU = { node: "mtu", zone: "mtu", cluster: "mtu" } as const;
const PEER_PATH_RULES: readonly PeerPathRule[] = [
  { path: "host", restsOn: [], kinds: { node: "node", zone: "zone", cluster: "network" }, lead: "" },
  {
    path: "pod",
    restsOn: ["host"],
    kinds: { node: "pod-network", zone: "zone", cluster: "pod-network" },
    lead: "the hosts answer, but on the way to pods ",
  },
  { path: "host-mtu", restsOn: ["host"], kinds: MTU, lead: "small packets pass, but with full-size ones " },
  {
    path: "pod-mtu",
    restsOn: ["host", "pod", "host-mtu"],
    kinds: MTU,
    lead: "small packets pass, but with full-size ones to pods ",
  },
];

const SCOPES: readonly MeshVerdict["scope"][] = ["cluster", "zone", "server", "node"];

/** Two verdicts with the same key are the same verdict at different times. */
export function verdictKey({ kind, scope, name }: Pick<MeshVerdict, "kind" | "scope" | "name">): string {
  return `${kind} ${scope} ${name}`;
}

/** Puts the widest verdicts first. */
export function compareVerdicts(a: MeshVerdict, b: MeshVerdict): number {
  return SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope) || (verdictKey(a) < verdictKey(b) ? -1 : 1);
}

/** Says what is broken, given what every node last saw. `standing` has the keys of the verdicts that it gave last time. */
export function judgeMesh(nodes: readonly MeshNode[], standing: ReadonlySet<string>): MeshVerdict[] {
  const isStanding = (kind: MeshVerdictKind, scope: MeshVerdict["scope"], name: string): boolean =>
    standing.has(verdictKey({ kind, scope, name }));
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const byZone = groupBy(nodes, ({ zone }) => zone);
  const observers = nodes.filter(hasFreshReport);
  const verdicts = new Map<string, MeshVerdict>();
  const cutOff = new Set<MeshNode>();
  for (const { path, restsOn, kinds, lead } of PEER_PATH_RULES) {
    const kindAt = (scope: PathFinding["scope"]): MeshVerdictKind => kinds[scope as keyof typeof kinds];
    const links = peerLinks(observers, byName, path, restsOn);
    const { findings, involved } = judgeBetweenNodes(links, byZone, (scope, name) =>
      isStanding(kindAt(scope), scope, name),
    );
    for (const finding of findings) {
      const verdict = { ...finding, kind: kindAt(finding.scope), detail: lead + finding.detail };
      if (!verdicts.has(verdictKey(verdict))) verdicts.set(verdictKey(verdict), verdict);
    }
    // The tests of the servers use small packets, which a wrong MTU does not explain.
    for (const node of kinds === MTU ? [] : involved) cutOff.add(node);
  }
  const sound = observers.filter((node) => !cutOff.has(node));
  const ofServers = judgeServers(sound, new Set(Array.from(cutOff, ({ name }) => name)), isStanding);
  return [...verdicts.values(), ...ofServers].sort(compareVerdicts);
}

/** The tested links of one path. There are none if all are up, which is the usual case and needs no judging. */
function peerLinks(
  observers: readonly MeshNode[],
  byName: ReadonlyMap<string, MeshNode>,
  path: MeshPath,
  restsOn: readonly MeshPath[],
): PeerLink[] {
  const isFailing = (state: string): boolean => state === "doubtful" || state === "down";
  if (!observers.some(({ links }) => links.some((link) => link.path === path && isFailing(link.state)))) return [];
  const found: PeerLink[] = [];
  for (const from of observers) {
    const unsound = from.links.filter((link) => isFailing(link.state) && restsOn.includes(link.path));
    for (const { path: own, peer, state } of from.links) {
      const to = own === path && state !== "untested" ? byName.get(peer) : undefined;
      if (to && !unsound.some((link) => link.peer === peer)) found.push({ from, to, state });
    }
  }
  return found;
}
