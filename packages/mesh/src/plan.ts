import type { MeshPath } from "./link.ts";
import { assignPeers, MTU_PEERS, type RingMember } from "./ring.ts";

/** Each node asks this many of the API servers, and of the name servers, so that one that is down is told from the rest. */
const SERVERS_PER_NODE = 2;

export interface MeshAddress {
  readonly address: string;
  readonly port: number;
}

/** One thing for a node to test. */
export interface MeshTarget extends MeshAddress {
  readonly path: MeshPath;
  readonly peer: string;
  readonly serverNode?: string;
}

export interface MeshMember extends RingMember, MeshAddress {
  /** The address of the pod that sleeps on it, if it has one that is ready. */
  readonly podAddress?: string;
}

export interface MeshServer extends MeshAddress {
  readonly name: string;
  readonly node?: string;
}

/** What the nodes of a cluster need besides each other. */
export interface ClusterServers {
  /** The Service `kubernetes`, and the servers behind it. */
  readonly service: MeshAddress | undefined;
  readonly apiServers: readonly MeshServer[];
  readonly nameServers: readonly MeshServer[];
}

/** Gives each node its targets. Without `servers` there is no cluster, and only the hosts are tested. */
export function planMesh(members: readonly MeshMember[], servers?: ClusterServers): Map<string, MeshTarget[]> {
  const plans = new Map<string, MeshTarget[]>();
  for (const [member, peers] of assignPeers(members)) {
    const targets = peers.flatMap((peer, index) => targetsAt(peer, index < MTU_PEERS));
    plans.set(member.name, servers ? [...targets, ...serverTargets(servers, member.name)] : targets);
  }
  return plans;
}

function targetsAt({ name: peer, address, port, podAddress }: MeshMember, testsMtu: boolean): MeshTarget[] {
  const targets: MeshTarget[] = [{ path: "host", peer, address, port }];
  if (testsMtu) targets.push({ path: "host-mtu", peer, address, port });
  if (podAddress) targets.push({ path: "pod", peer, address: podAddress, port });
  if (podAddress && testsMtu) targets.push({ path: "pod-mtu", peer, address: podAddress, port });
  return targets;
}

function serverTargets({ service, apiServers, nameServers }: ClusterServers, node: string): MeshTarget[] {
  const turn = [...node].reduce((sum, character) => sum + character.charCodeAt(0), 0);
  const some = (path: MeshPath, all: readonly MeshServer[]): MeshTarget[] =>
    all.slice(0, SERVERS_PER_NODE).map((_, step) => {
      const { name, address, port, node: serverNode } = all[(turn + step) % all.length] as MeshServer;
      return { path, peer: name, address, port, serverNode };
    });
  return [
    ...(service ? [{ path: "service", peer: "kubernetes", ...service } as const] : []),
    ...some("api-server", apiServers),
    // With no address, the agent asks the name server that its pod was given.
    { path: "dns", peer: "", address: "", port: 53 },
    ...some("dns-replica", nameServers),
  ];
}
