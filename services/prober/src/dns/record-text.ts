import { ipOf } from "@picket/addresses/ip";
import { typeName } from "./codes.ts";
import { type DnsCursor, escapeBytes, malformed } from "./cursor.ts";

/** Reads one field of a record's data, and returns its zone-file text. */
type Field = (data: DnsCursor) => string;

const repeated =
  (field: Field, separator: string): Field =>
  (data) => {
    const items: string[] = [];
    while (!data.done) items.push(field(data));
    return items.join(separator);
  };
const quoted = (bytes: Buffer): string => `"${escapeBytes(bytes, /["\\]/g)}"`;
const counted = (data: DnsCursor): Buffer => data.bytes(data.number(1));

const u8: Field = (data) => `${data.number(1)}`;
const u16: Field = (data) => `${data.number(2)}`;
const u32: Field = (data) => `${data.number(4)}`;
const name: Field = (data) => data.name();
const text: Field = (data) => quoted(counted(data));
const texts = repeated(text, " ");
const lastText: Field = (data) => quoted(data.bytes());
const word: Field = (data) => escapeBytes(counted(data), /["\\]/g);
const hex: Field = (data) => data.bytes().toString("hex");
const upperHex: Field = (data) => hex(data).toUpperCase();
const base64: Field = (data) => data.bytes().toString("base64");
const salt: Field = (data) => counted(data).toString("hex").toUpperCase() || "-";
const type: Field = (data) => typeName(data.number(2));
const time: Field = (data) => new Date(data.number(4) * 1000).toISOString().replace(/\D/g, "").slice(0, 14);
const ipv4: Field = (data) => data.bytes(4).join(".");
const ipv6: Field = (data) => {
  const ip = ipOf(data.bytes(16));
  return ip.family === 4 ? `::ffff:${ip.text}` : ip.text;
};
const base32Hex: Field = (data) => {
  const bits = [...counted(data)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.replace(/.{1,5}/g, (group) => Number.parseInt(group.padEnd(5, "0"), 2).toString(32)).toUpperCase();
};
const typeBitmap = repeated((data) => {
  const base = data.number(1) * 256;
  const bits = [...counted(data)].flatMap((byte) => [7, 6, 5, 4, 3, 2, 1, 0].map((shift) => (byte >> shift) & 1));
  return bits.flatMap((bit, index) => (bit ? typeName(base + index) : [])).join(" ");
}, " ");

const serviceKey = (key: number): string => SERVICE_PARAMETERS[key]?.[0] ?? `key${key}`;
const serviceText: Field = (data) => escapeBytes(data.bytes(), /["; \\]/g);
const SERVICE_PARAMETERS: readonly (readonly [string, Field])[] = [
  ["mandatory", repeated((data) => serviceKey(data.number(2)), ",")],
  ["alpn", repeated(word, ",")],
  ["no-default-alpn", serviceText],
  ["port", u16],
  ["ipv4hint", repeated(ipv4, ",")],
  ["ech", base64],
  ["ipv6hint", repeated(ipv6, ",")],
  ["dohpath", serviceText],
  ["ohttp", serviceText],
];
const serviceParameters = repeated((data) => {
  const key = data.number(2);
  return `${serviceKey(key)}="${(SERVICE_PARAMETERS[key]?.[1] ?? serviceText)(data.part(data.number(2)))}"`;
}, " ");

/** The fields of each record type. Types that have the same fields share a key. */
const LAYOUTS: Readonly<Record<string, readonly Field[]>> = {
  A: [ipv4],
  AAAA: [ipv6],
  "NS CNAME PTR DNAME MD MF MB MG MR NSAP-PTR": [name],
  SOA: [name, name, u32, u32, u32, u32, u32],
  "MX AFSDB RT KX LP": [u16, name],
  "TXT SPF AVC NINFO RESINFO": [texts],
  HINFO: [text, text],
  "MINFO RP TALINK": [name, name],
  SRV: [u16, u16, u16, name],
  NAPTR: [u16, u16, text, text, text, name],
  CAA: [u8, word, lastText],
  URI: [u16, u16, lastText],
  "SVCB HTTPS": [u16, name, serviceParameters],
  SSHFP: [u8, u8, upperHex],
  "TLSA SMIMEA": [u8, u8, u8, hex],
  "DS CDS DLV TA": [u16, u8, u8, upperHex],
  "DNSKEY CDNSKEY KEY RKEY": [u16, u8, u8, base64],
  "RRSIG SIG": [type, u8, u8, u32, time, time, u16, name, base64],
  NSEC: [name, typeBitmap],
  NSEC3: [u8, u8, u16, salt, base32Hex, typeBitmap],
  NSEC3PARAM: [u8, u8, u16, salt],
  CSYNC: [u32, u16, typeBitmap],
  ZONEMD: [u32, u8, u8, hex],
  "OPENPGPKEY DHCID": [base64],
};
const FIELDS: ReadonlyMap<string, readonly Field[]> = new Map(
  Object.entries(LAYOUTS).flatMap(([types, fields]) => types.split(" ").map((each) => [each, fields])),
);

/** A record's data as a zone file has it. A type with no layout here gets RFC 3597's generic form. */
export function formatData(code: number, data: DnsCursor): string {
  const fields = FIELDS.get(typeName(code));
  if (!fields) return `\\# ${data.unread.length} ${hex(data)}`;
  if (data.done) return "";
  const values = fields.map((field) => field(data));
  if (!data.done) throw malformed(`a record of type ${typeName(code)} has bytes to spare`);
  return values.filter(Boolean).join(" ");
}
