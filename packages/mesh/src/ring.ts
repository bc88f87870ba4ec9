import { hash } from "node:crypto";

/** Each node tests this many others, and so has about as many observers. */
export const PEERS = 10;
/** So many of them are in its own zone, which tells a broken node from a broken border. */
const PEERS_IN_ZONE = 3;
/** The first few are tested with full-size packets too. */
export const MTU_PEERS = 4;

export interface RingMember {
  readonly name: string;
  readonly zone: string;
}

function ringOf<Member extends RingMember>(members: readonly Member[], salt: string): Member[] {
  const placed = members.map((member) => ({ member, place: hash("sha256", salt + member.name) }));
  return placed.sort((a, b) => (a.place < b.place ? -1 : 1)).map(({ member }) => member);
}

function* following<Member>(ring: readonly Member[], index: number, count: number): Generator<Member> {
  for (let step = 1; step <= count && step < ring.length; step++) yield ring[(index + step) % ring.length] as Member;
}

/**
 * Gives each node its peers: those that follow it on a hash ring of its zone, and on one of all nodes. The result depends
 * only on the names and zones, and a node that comes or goes changes the peers of about ten others.
 */
export function assignPeers<Member extends RingMember>(members: readonly Member[]): Map<Member, Member[]> {
  const zoneRings = new Map<string, Member[]>();
  for (const member of ringOf(members, "zone/")) {
    const ring = zoneRings.get(member.zone) ?? [];
    ring.push(member);
    zoneRings.set(member.zone, ring);
  }
  const inZone = new Map<Member, Member[]>();
  for (const ring of zoneRings.values()) {
    for (const [index, member] of ring.entries()) inZone.set(member, [...following(ring, index, PEERS_IN_ZONE)]);
  }
  const ring = ringOf(members, "all/");
  return new Map(
    ring.map((member, index) => {
      const near = inZone.get(member) as Member[];
      const any = [...following(ring, index, PEERS)];
      // The peers for full-size packets come first, and have one of the zone among them.
      const first = [...near.slice(0, 1), ...any.slice(0, MTU_PEERS - 1)];
      return [member, [...new Set([...first, ...near, ...any])].slice(0, PEERS)];
    }),
  );
}
