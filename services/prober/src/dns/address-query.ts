import { type Ip, ipOf } from "@picket/addresses/ip";
import { Failure } from "../probe/failure.ts";
import { CLASSES, RCODES, rcodeName, TYPES } from "./codes.ts";
import { DnsCursor } from "./cursor.ts";
import { type DnsRecord, encodeQuery, FLAGS, HEADER_BYTES, rcodeOf } from "./message.ts";

/** An EDNS0 record that allows replies of 1232 bytes over UDP, as Go's does. */
const EDNS0 = [0, 0, TYPES.OPT, 1232 >> 8, 1232 & 0xff, 0, 0, 0, 0, 0, 0];

export interface AddressQuestion {
  readonly name: string;
  /** A or AAAA. */
  readonly type: number;
  readonly edns0: boolean;
  readonly trustAd: boolean;
}

type RecordHead = Omit<DnsRecord, "text">;

/**
 * One query of a name lookup, and the reading of its reply. Unlike a DNS probe, a lookup reads no more than it needs,
 * so a damaged record beside the addresses does no harm.
 */
export class AddressQuery {
  readonly message: Buffer;
  readonly #question: AddressQuestion;
  readonly #questionEnd: number;

  /** Throws a Failure if the name cannot be sent. */
  constructor(question: AddressQuestion) {
    const { name, type, edns0, trustAd } = question;
    const plain = encodeQuery({ name, type, class: CLASSES.IN, recursionDesired: true });
    if (trustAd) plain.writeUInt16BE(flagsOf(plain) | FLAGS.authenticData, 2);
    plain.writeUInt16BE(Number(edns0), 10);
    this.message = edns0 ? Buffer.concat([plain, Buffer.from(EDNS0)]) : plain;
    this.#question = question;
    this.#questionEnd = plain.length;
  }

  /** Whether `reply` is a response with this query's id and question. */
  isAnsweredBy(reply: Buffer): boolean {
    if (reply.length < HEADER_BYTES || reply.readUInt16BE() !== this.message.readUInt16BE()) return false;
    if (!(flagsOf(reply) & FLAGS.response)) return false;
    // A refusal may be a bare header. Go would wait out its timeout before it went on to TCP or to the next server.
    const rcode = flagsOf(reply) & FLAGS.rcode;
    const isRefusal = isTruncated(reply) || (rcode !== RCODES.NOERROR && rcode !== RCODES.NXDOMAIN);
    if (reply.length === HEADER_BYTES || reply.readUInt16BE(4) === 0) return isRefusal;
    const questionIn = (message: Buffer): string =>
      message.toString("latin1", HEADER_BYTES, this.#questionEnd).toLowerCase();
    return questionIn(reply) === questionIn(this.message);
  }

  /** Whether `reply` may come from a server that does not know EDNS0. */
  isTooNewFor(reply: Buffer): boolean {
    const rcode = flagsOf(reply) & FLAGS.rcode;
    return this.#question.edns0 && (rcode === RCODES.FORMERR || rcode === RCODES.NOTIMP);
  }

  /** Reads the name's addresses, if it has any. Throws a Failure if another server should be asked instead. */
  addressesIn(reply: Buffer, server: string): Ip[] {
    const { type } = this.#question;
    const flags = flagsOf(reply);
    const answerCount = reply.readUInt16BE(6);
    const additionalStart = answerCount + reply.readUInt16BE(8);
    const records = readRecords(new DnsCursor(reply, this.#questionEnd), additionalStart + reply.readUInt16BE(10));
    const additional = records.slice(additionalStart);
    const rcode = rcodeOf(flags, additional);
    const trouble = (what: string): Failure => new Failure("resolver_error", `${server} ${what}`);
    if (rcode === RCODES.NXDOMAIN) return [];
    if (rcode !== RCODES.NOERROR) throw trouble(`answered ${rcodeName(rcode)}`);

    const size = type === TYPES.A ? 4 : 16;
    const found = records.slice(0, answerCount).filter((record) => record.type === type && record.data.length >= size);
    if (found.length > 0) return found.map(({ data }) => ipOf(data.subarray(0, size)));
    if (records.length < answerCount) throw trouble("sent a malformed reply");
    const knows = (flags & (FLAGS.authoritative | FLAGS.recursionAvailable)) !== 0;
    if (!knows && answerCount + additional.length === 0) throw trouble("neither knows the name nor does recursion");
    return [];
  }
}

export function isTruncated(reply: Buffer): boolean {
  return (flagsOf(reply) & FLAGS.truncated) !== 0;
}

function flagsOf(message: Buffer): number {
  return message.readUInt16BE(2);
}

/** Reads records until it meets one that is not whole. */
function readRecords(cursor: DnsCursor, count: number): RecordHead[] {
  const records: RecordHead[] = [];
  try {
    while (records.length < count) {
      cursor.skipName();
      const type = cursor.number(2);
      cursor.number(2);
      const ttl = cursor.number(4);
      records.push({ type, ttl, data: cursor.bytes(cursor.number(2)) });
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  return records;
}
