export const TAG = {
  boolean: 0x01,
  integer: 0x02,
  bitString: 0x03,
  octetString: 0x04,
  oid: 0x06,
  utf8String: 0x0c,
  numericString: 0x12,
  printableString: 0x13,
  t61String: 0x14,
  ia5String: 0x16,
  utcTime: 0x17,
  generalizedTime: 0x18,
  bmpString: 0x1e,
  sequence: 0x30,
  set: 0x31,
} as const;

/** The tag of `[number]` around a plain value. */
export const primitive = (number: number): number => 0x80 | number;
/** The tag of `[number]` around other elements. */
export const constructed = (number: number): number => 0xa0 | number;

/** Bytes that Go would not read. The message completes "it has". */
export class Malformed extends Error {}

export interface Element {
  readonly tag: number;
  readonly content: Buffer;
  /** With the tag and the length. */
  readonly raw: Buffer;
}

const TIME = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)?(?:Z|([+-]\d\d)(\d\d))$/;

/** Reads DER elements one after another, as strictly as Go does. Every method throws `Malformed`. */
export class DerReader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** Undefined at the end. */
  get nextTag(): number | undefined {
    return this.#bytes[this.#at];
  }

  get ended(): boolean {
    return this.nextTag === undefined;
  }

  /** The next element, which must have `expectedTag` if that is given. */
  element(expectedTag?: number): Element {
    const bytes = this.#bytes;
    const from = this.#at;
    const tag = bytes[from];
    const first = bytes[from + 1];
    if (tag === undefined || first === undefined) throw new Malformed("a missing field");
    if (tag !== (expectedTag ?? tag) || (tag & 0x1f) === 0x1f) throw new Malformed("a field of the wrong type");
    const lengthBytes = first > 0x80 ? first - 0x80 : 0;
    const start = from + 2 + lengthBytes;
    if (first === 0x80 || lengthBytes > 4 || start > bytes.length) throw new Malformed("a bad length");
    const length = lengthBytes > 0 ? bytes.readUIntBE(from + 2, lengthBytes) : first;
    const padded = lengthBytes > 0 && (length < 0x80 || bytes[from + 2] === 0);
    if (padded || start + length > bytes.length) throw new Malformed("a bad length");
    this.#at = start + length;
    return { tag, content: bytes.subarray(start, this.#at), raw: bytes.subarray(from, this.#at) };
  }

  optional(tag: number): Buffer | undefined {
    return this.nextTag === tag ? this.element().content : undefined;
  }

  /** A reader for what the next element holds. */
  enter(tag: number = TAG.sequence): DerReader {
    return new DerReader(this.element(tag).content);
  }

  /** Calls `read` until nothing is left. */
  all<T>(read: (reader: DerReader) => T): T[] {
    const values: T[] = [];
    while (!this.ended) values.push(read(this));
    return values;
  }

  /** A boolean that is false when it is left out. */
  flag(): boolean {
    const text = this.optional(TAG.boolean)?.toString("hex") ?? "00";
    if (text !== "00" && text !== "ff") throw new Malformed("a bad boolean");
    return text === "ff";
  }

  integer(tag: number = TAG.integer): bigint {
    const hex = this.element(tag).content.toString("hex");
    if (/^(?:$|00[0-7]|ff[89a-f])/.test(hex)) throw new Malformed("a badly encoded integer");
    return BigInt.asIntN(hex.length * 4, BigInt(`0x${hex}`));
  }

  bitString(): { bytes: Buffer; unusedBits: number } {
    const { content } = this.element(TAG.bitString);
    const unusedBits = content[0] ?? 8;
    const bytes = content.subarray(1);
    const padding = (bytes.at(-1) ?? 0xff) & (2 ** unusedBits - 1);
    if (unusedBits > 7 || padding !== 0) throw new Malformed("a bad bit string");
    return { bytes, unusedBits };
  }

  /** In dotted form. */
  oid(): string {
    const { content } = this.element(TAG.oid);
    const numbers: number[] = [];
    let value = 0;
    for (const byte of content) {
      value = value * 128 + (byte & 0x7f);
      if ((value === 0 && byte === 0x80) || value >= 2 ** 31) throw new Malformed("a bad object identifier");
      if (byte >= 0x80) continue;
      numbers.push(value);
      value = 0;
    }
    const head = numbers.shift();
    if (head === undefined || value !== 0) throw new Malformed("a bad object identifier");
    const first = Math.min(2, Math.floor(head / 40));
    return [first, head - first * 40].concat(numbers).join(".");
  }

  timeMs(): number {
    const short = this.nextTag === TAG.utcTime;
    const text = this.element(short ? TAG.utcTime : TAG.generalizedTime).content.toString("latin1");
    const century = text < "50" ? "20" : "19";
    const [, year, month, day, hour, minute, second, zoneHours, zoneMinutes] =
      TIME.exec(short ? century + text : text) ?? [];
    const local = `${year}-${month}-${day}T${hour}:${minute}:${second ?? (short ? "00" : "")}`;
    const ms = Date.parse(zoneHours ? `${local}${zoneHours}:${zoneMinutes}` : `${local}Z`);
    // Date takes the 30th of February for a day in March.
    if (Number.isNaN(ms) || !new Date(`${local}Z`).toJSON()?.startsWith(local)) throw new Malformed("a bad date");
    return ms;
  }
}
