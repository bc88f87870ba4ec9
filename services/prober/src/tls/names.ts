import { isUtf8 } from "node:buffer";
import { DerReader, type Element, Malformed, TAG } from "./der.ts";

/** A subject or an issuer. */
export interface DistinguishedName {
  /** Its exact bytes. Go compares these, where OpenSSL would ignore case, spaces and string types. */
  readonly id: string;
  /** As in blackbox_exporter's labels. */
  readonly text: string;
}

interface Attribute {
  readonly oid: string;
  readonly element: Element;
  /** Undefined for a value that is no string. */
  readonly text: string | undefined;
}

/** The attributes that Go names, in the order that it prints them. */
const LABELS: ReadonlyMap<string, string> = new Map([
  ["2.5.4.5", "SERIALNUMBER"],
  ["2.5.4.3", "CN"],
  ["2.5.4.11", "OU"],
  ["2.5.4.10", "O"],
  ["2.5.4.17", "POSTALCODE"],
  ["2.5.4.9", "STREET"],
  ["2.5.4.7", "L"],
  ["2.5.4.8", "ST"],
  ["2.5.4.6", "C"],
]);

export function readName(reader: DerReader): DistinguishedName {
  const { content } = reader.element(TAG.sequence);
  const attributes = new DerReader(content).all((sets) => sets.enter(TAG.set).all(readAttribute)).flat();
  return { id: content.toString("latin1"), text: formatName(attributes) };
}

/** The text of an IA5String. */
export function asciiText(content: Buffer): string {
  return textMatching(content.toString("latin1"), /^\p{ASCII}*$/u);
}

function readAttribute(set: DerReader): Attribute {
  const fields = set.enter();
  const oid = fields.oid();
  const element = fields.element();
  return { oid, element, text: textOf(element) };
}

function textOf({ tag, content }: Element): string | undefined {
  switch (tag) {
    case TAG.t61String:
      return content.toString("latin1");
    case TAG.ia5String:
      return asciiText(content);
    case TAG.numericString:
      return textMatching(content.toString("latin1"), /^[\d ]*$/);
    case TAG.printableString:
      // The type has no * or &, but Go allows them.
      return textMatching(content.toString("latin1"), /^[a-zA-Z\d '()+,./:=?*&-]*$/);
    case TAG.utf8String:
      if (!isUtf8(content)) throw new Malformed("a name that is not UTF-8");
      return content.toString();
    case TAG.bmpString:
      if (content.length % 2 !== 0) throw new Malformed("a name that is not UTF-16");
      return new TextDecoder("utf-16be").decode(content).replace(/\0$/, "");
    default:
      return undefined;
  }
}

function textMatching(text: string, allowed: RegExp): string {
  if (!allowed.test(text)) throw new Malformed("a name with a character that its type forbids");
  return text;
}

/** Go's `pkix.Name.String`: named attributes in a fixed order, then the others, last first, as OID=#DER. */
function formatName(attributes: readonly Attribute[]): string {
  const named = [...LABELS].map(([wanted, label]) => {
    const values = attributes.flatMap(({ oid, text }) => (oid === wanted && text !== undefined ? text : []));
    const kept = label === "CN" || label === "SERIALNUMBER" ? values.slice(-1).filter(Boolean) : values;
    return kept.map((value) => `${label}=${value.replace(/[,+"\\<>;]|^[ #]| $/g, "\\$&")}`).join("+");
  });
  const others = attributes
    .filter(({ oid }) => !LABELS.has(oid))
    .map(
      ({ oid, element, text }) => `${oid}=#${(text === undefined ? element.raw : encodeString(text)).toString("hex")}`,
    );
  return [...named.filter(Boolean), ...others.reverse()].join(",");
}

function encodeString(text: string): Buffer {
  const content = Buffer.from(text);
  const { length } = content;
  const tag = /^[a-zA-Z0-9 '()+,./:=?-]*$/.test(text) ? TAG.printableString : TAG.utf8String;
  const long = length < 0x100 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...(length < 0x80 ? [length] : long)]), content]);
}
