import { X509Certificate } from "node:crypto";
import type { DetailedPeerCertificate, TLSSocket } from "node:tls";
import { LRUCache } from "lru-cache";
import { type Chain, describeChain } from "./chain.ts";

const MAX_CHAINS = 50_000;
/** At about 5 KiB each. Past this, only certificates that lead from the leaf are seen. */
const MAX_LEAKED_CERTIFICATES = 10_000;
/** Less than any certificate, and more than signatures vary by. */
const SIZE_STEP_BYTES = 64;
const UNRELATED_TTL_MS = 3_600_000;

/** A finished handshake. */
export interface Handshake {
  readonly socket: TLSSocket;
  /** From `getPeerCertificate(true)`: the leaf, its issuers and any trusted root, but nothing unrelated. */
  readonly linked: DetailedPeerCertificate;
  readonly receivedBytes: number;
}

/** Who is trusted, and a name for that. */
export interface Anchors {
  readonly id: number;
  named(subject: string): readonly X509Certificate[];
}

/**
 * Describes each chain once. That saves time, but it is needed for memory: `getPeerX509Certificate` is the only way to
 * list all that a peer sent, and on Node 20 and 24 each call leaks every certificate after the leaf. So a chain is
 * recognised by its linked certificates and the size of the handshake, which shows an unrelated one coming or going.
 */
export class ChainCache {
  /** Bounded by size, since a bound on the count would allocate it all at once. */
  readonly #chains = new LRUCache<string, Chain>({ maxSize: MAX_CHAINS, sizeCalculation: () => 1 });
  #leaked = 0;

  chainOf({ socket, linked, receivedBytes }: Handshake, anchors: Anchors): Chain {
    const path = [linked];
    for (let next = linked.issuerCertificate; next && !path.includes(next); next = next.issuerCertificate)
      path.push(next);
    const prints = path.map(({ fingerprint256 }) => fingerprint256);
    const id = `${anchors.id} ${Math.round(receivedBytes / SIZE_STEP_BYTES)} ${prints.join()}`;
    const peerId = (): string => `${id} ${socket.remoteAddress} ${socket.remotePort}`;
    const known = this.#chains.get(id) ?? this.#chains.get(peerId());
    if (known) return known;

    const sent = this.#listSent(socket) ?? path.map(({ raw }) => new X509Certificate(raw));
    const chain = describeChain(sent as [X509Certificate], anchors.named);
    // An unrelated certificate may be swapped for one of the same size, so that finding is kept for less.
    if (sent.every(({ fingerprint256 }) => prints.includes(fingerprint256))) this.#chains.set(id, chain);
    else this.#chains.set(peerId(), chain, { ttl: UNRELATED_TTL_MS });
    return chain;
  }

  #listSent(socket: TLSSocket): X509Certificate[] | undefined {
    if (this.#leaked >= MAX_LEAKED_CERTIFICATES) return undefined;
    const sent: X509Certificate[] = [];
    for (let next = socket.getPeerX509Certificate(); next; next = next.issuerCertificate) sent.push(next);
    this.#leaked += sent.length - 1;
    return sent;
  }
}
