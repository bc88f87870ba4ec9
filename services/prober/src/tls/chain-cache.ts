import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Chain, examineChain } from "./chain.ts";
import type { CertificatePool } from "./pool.ts";

/** Room for some 18,000 ordinary chains. */
const MAX_BYTES = 32 * 2 ** 20;
const ENTRY_BYTES = 1500;
const NAME_BYTES = 50;

/** Who is trusted, and a name for that. */
export interface Anchors {
  readonly id: number;
  readonly roots: CertificatePool;
}

interface Entry {
  readonly chain: Chain;
  readonly examinedAtMs: number;
}

/** Examines each chain once, and again when one of its certificates starts or stops being valid. */
export class ChainCache {
  readonly #entries = new LRUCache<string, Entry>({ maxSize: MAX_BYTES, sizeCalculation: estimateBytes });

  /** Without `anchors` the chain is not verified. Throws a Failure if a certificate cannot be read. */
  chainOf(sent: readonly Buffer[], anchors: Anchors | undefined, nowMs: number): Chain {
    const heading = Buffer.from(`${anchors?.id} ${sent.map(({ length }) => length)};`);
    const id = hash("sha256", Buffer.concat([heading, ...sent]), "base64");
    const known = this.#entries.get(id);
    const holdsUntilMs = known?.chain.verification?.holdsUntilMs ?? Number.POSITIVE_INFINITY;
    if (known && known.examinedAtMs <= nowMs && nowMs < holdsUntilMs) return known.chain;
    const chain = examineChain(sent, anchors?.roots, nowMs);
    this.#entries.set(id, { chain, examinedAtMs: nowMs });
    return chain;
  }
}

/** Each text is kept by itself, in a label and in the series' line. */
function estimateBytes({ chain: { leaf } }: Entry): number {
  const texts = [leaf.subject, leaf.issuer, leaf.serialNumber, ...leaf.names];
  return texts.reduce((bytes, text) => bytes + NAME_BYTES + 3 * text.length, ENTRY_BYTES);
}
