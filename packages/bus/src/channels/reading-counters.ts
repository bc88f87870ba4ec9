import protobuf from "protobufjs/minimal.js";

/** By field number: true keeps a field whole, and a nested choice keeps some fields of a message. */
type FieldChoice = { readonly [field: number]: true | FieldChoice };

/** What a rate needs of the Reading at its start. The numbers are those of stats.proto. */
const COUNTERS: FieldChoice = {
  // The time.
  1: true,
  // The CPU's usage, periods and throttling.
  2: { 1: true, 4: true, 5: true, 6: true },
  // The three kinds of pressure.
  7: true,
  8: true,
  9: true,
  // A disk's name and bytes.
  10: { 1: true, 2: true, 3: true },
  // An interface's name, bytes and packets.
  11: { 1: true, 2: true, 3: true, 6: true, 7: true },
};

const LENGTH_DELIMITED = 2;
/** A length below this takes one byte. */
const SHORT = 128;

/**
 * Cuts encoded Readings down to their counters, in place, and returns their new ends. One that is malformed becomes
 * empty. It works on the bytes, since a large cluster sends over 100,000 readings a second.
 */
export function keepCounters(bytes: Uint8Array, ends: readonly number[]): number[] {
  const reader = protobuf.Reader.create(bytes);
  let written = 0;

  const move = (from: number, to: number): void => {
    for (let at = from; at < to; at++) bytes[written++] = bytes[at] as number;
  };
  const keepFields = (choice: FieldChoice, end: number): void => {
    while (reader.pos < end) {
      const start = reader.pos;
      const tag = reader.uint32();
      const wanted = choice[tag >>> 3];
      const length = bytes[reader.pos] ?? SHORT;
      if (typeof wanted === "object" && (tag & 7) === LENGTH_DELIMITED && length < SHORT) {
        reader.skip(1);
        move(start, reader.pos);
        const bodyAt = written;
        keepFields(wanted, reader.pos + length);
        bytes[bodyAt - 1] = written - bodyAt;
      } else {
        reader.skipType(tag & 7);
        if (wanted) move(start, reader.pos);
      }
    }
  };

  return ends.map((end) => {
    const before = written;
    reader.len = Math.max(reader.pos, Math.min(end, bytes.length));
    try {
      keepFields(COUNTERS, reader.len);
    } catch {
      written = before;
    }
    reader.pos = reader.len;
    return written;
  });
}
