import { groupBy, type MeshVerdict, type MeshVerdictKind } from "@picket/api";
import type { MeshPath } from "./link.ts";
import {
  failing,
  isMost,
  isNearlyAll,
  type MeshNode,
  mostToBlame,
  type ObservedLink,
  suspect,
  WHOLE_CLUSTER,
} from "./observations.ts";

type IsStandingVerdict = (kind: MeshVerdictKind, scope: MeshVerdict["scope"], name: string) => boolean;

/** Something that every node needs, and that each judges by its own links. */
interface Need {
  /** The kind of a verdict on one node, and of any wider one. */
  readonly kinds: { readonly node: MeshVerdictKind; readonly wider: MeshVerdictKind };
  readonly reason: string;
  /** What a node that lacks it cannot do. */
  readonly lack: string;
  /** A node lacks it if all its links of this path fail. */
  readonly path: MeshPath;
  /** A node that fails on all links of this path has that trouble instead. */
  readonly unless?: MeshPath;
  /** The path to the servers behind it. While one of those fails for everyone, a node's failures are not its own. */
  readonly servers: MeshPath;
}

const NEEDS: readonly Need[] = [
  {
    kinds: { node: "node", wider: "network" },
    reason: "ApiServerUnreachable",
    lack: "reach the API server at its own addresses",
    path: "api-server",
    servers: "api-server",
  },
  {
    kinds: { node: "services", wider: "services" },
    reason: "ServiceUnreachable",
    lack: "reach a Service's address, though the servers behind it answer",
    path: "service",
    unless: "api-server",
    servers: "api-server",
  },
  {
    kinds: { node: "dns", wider: "dns" },
    reason: "LookupsFail",
    lack: "look up a name in the cluster's DNS, though a Service's address works",
    path: "dns",
    unless: "service",
    servers: "dns-replica",
  },
];

const SERVERS = [
  { path: "api-server", kind: "network", title: "the API server" },
  { path: "dns-replica", kind: "dns", title: "the name server" },
] as const;

function linksOf({ links }: MeshNode, wanted: MeshPath | undefined): ObservedLink[] {
  return links.filter(({ path, state }) => path === wanted && state !== "untested");
}

/**
 * Judges the paths to the API server, Services and DNS. `nodes` are those that have reported, and whose links are not
 * explained by trouble between nodes. `troubled` names the others.
 */
export function judgeServers(
  nodes: readonly MeshNode[],
  troubled: ReadonlySet<string>,
  isStanding: IsStandingVerdict,
): MeshVerdict[] {
  const verdicts: MeshVerdict[] = [];
  const unsoundPaths = new Set<MeshPath>();
  for (const { path, kind, title } of SERVERS) {
    const byServer = groupBy(
      nodes.flatMap((node) => linksOf(node, path)),
      ({ peer }) => peer,
    );
    const unsound = [...byServer].filter(([, links]) => suspect(links).length > 1 && isMost(suspect(links), links));
    if (unsound.length > 0) unsoundPaths.add(path);
    // If all of them fail, that is one verdict below.
    for (const [name, links] of unsound.length < byServer.size ? unsound : []) {
      const down = failing(links, isStanding(kind, "server", name));
      if (!isMost(down, links) || down.length < 2 || troubled.has(links[0]?.serverNode ?? "")) continue;
      const detail = `${title} ${name} does not answer ${down.length} of the ${links.length} nodes that ask it directly`;
      verdicts.push({ kind, scope: "server", name, reason: "ServerUnreachable", detail });
    }
  }
  return [...verdicts, ...NEEDS.flatMap((need) => judgeNeed(need, nodes, unsoundPaths.has(need.servers), isStanding))];
}

function judgeNeed(
  { kinds, reason, lack, path, unless }: Need,
  all: readonly MeshNode[],
  hasUnsoundServer: boolean,
  isStanding: IsStandingVerdict,
): MeshVerdict[] {
  const lacks = (node: MeshNode, lacked: MeshPath | undefined, countsDoubts: boolean): boolean => {
    const links = linksOf(node, lacked);
    return links.length > 0 && failing(links, countsDoubts).length === links.length;
  };
  const nodes = all.filter((node) => linksOf(node, path).length > 0);
  const suspects = nodes.filter((node) => lacks(node, path, true) && !lacks(node, unless, true));
  if (suspects.length === 0) return [];
  const ofGroup = (
    scope: "zone" | "cluster",
    name: string,
    some: readonly MeshNode[],
    total: number,
  ): MeshVerdict[] => {
    const lacking = some.filter((node) => lacks(node, path, isStanding(kinds.wider, scope, name)));
    // A zone waits for nearly all of its nodes, by which time the other zones show whether they have the trouble too.
    const isProved = scope === "zone" ? isNearlyAll(lacking, some) : isMost(lacking, some);
    const detail = `${some.length} of ${total} nodes${scope === "zone" ? ` in ${name}` : ""} cannot ${lack}`;
    return isProved ? [{ kind: kinds.wider, scope, name, reason, detail }] : [];
  };
  const detail = `it cannot ${lack}; ${nodes.length - suspects.length} other nodes can`;
  const blame = ({ name }: MeshNode): MeshVerdict => ({ kind: kinds.node, scope: "node", name, reason, detail });
  const isBlamed = ({ name }: MeshNode): boolean => isStanding(kinds.node, "node", name);
  /** A few lost packets on other nodes must not end a verdict on one. */
  const orAsBefore = (wider: MeshVerdict[], some: readonly MeshNode[]): MeshVerdict[] =>
    wider.length > 0 ? wider : some.filter(isBlamed).map(blame);

  const byZone = groupBy(nodes, ({ zone }) => zone);
  const suspectsByZone = [...groupBy(suspects, ({ zone }) => zone)];
  const wholeZones = suspectsByZone.filter(
    ([zone, some]) => some.length > 1 && isNearlyAll(some, byZone.get(zone) ?? []),
  );
  const alone = suspectsByZone.filter((entry) => !wholeZones.includes(entry)).flatMap(([, some]) => some);
  if (wholeZones.length === byZone.size || alone.length > mostToBlame(nodes.length)) {
    return orAsBefore(ofGroup("cluster", WHOLE_CLUSTER, suspects, nodes.length), suspects);
  }
  if (hasUnsoundServer) return suspects.filter(isBlamed).map(blame);
  // With no other node to compare it with, the fault may as well be the servers'.
  const compared = suspects.length < nodes.length ? alone : [];
  return [
    ...wholeZones.flatMap(([zone, some]) =>
      orAsBefore(ofGroup("zone", zone, some, byZone.get(zone)?.length ?? 0), some),
    ),
    ...compared.filter((node) => lacks(node, path, isBlamed(node))).map(blame),
  ];
}
