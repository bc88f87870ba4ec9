import { randomInt } from "node:crypto";

const FIRST_SLOTS = 64;

/** The first row that has each hash. A Map would double the cost of a scrape, since it is filled anew for each. */
export class RowsByHash {
  /** Pairs of a hash and its row plus one, so that 0 marks a free slot. At most half of them are in use. */
  #slots = new Int32Array(2 * FIRST_SLOTS);
  #size = 0;
  /** Odd and random, so that no choice of labels crowds one part of the table. */
  readonly #scatter = 2 * randomInt(2 ** 30) + 1;

  /** The row that was added with this hash before. If there is none, `row` becomes that row. */
  firstWith(hash: number, row: number): number | undefined {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let at = 2 * (Math.imul(hash, this.#scatter) >>> Math.clz32(mask >>> 1));
    for (; slots[at + 1] !== 0; at = (at + 2) & mask) {
      if (slots[at] === hash) return (slots[at + 1] as number) - 1;
    }
    slots[at] = hash;
    slots[at + 1] = row + 1;
    this.#size++;
    if (4 * this.#size > slots.length) this.#grow();
    return undefined;
  }

  clear(): void {
    this.#slots.fill(0);
    this.#size = 0;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    this.#size = 0;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] !== 0) this.firstWith(old[at] as number, (old[at + 1] as number) - 1);
    }
  }
}
