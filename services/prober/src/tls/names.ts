interface Element {
  readonly tag: number;
  readonly content: Buffer;
}

/** The attributes that Go names, by the last number of their OID under 2.5.4, in the order that it prints them. */
const NAMED = [
  [5, "SERIALNUMBER"],
  [3, "CN"],
  [11, "OU"],
  [10, "O"],
  [17, "POSTALCODE"],
  [9, "STREET"],
  [7, "L"],
  [8, "ST"],
  [6, "C"],
] as const;
const [UTF8_STRING, PRINTABLE_STRING, T61_STRING, BMP_STRING, VERSION] = [0x0c, 0x13, 0x14, 0x1e, 0xa0];
/** MD2, MD4, MD5 and SHA-1, with RSA, ECDSA or DSA. */
const WEAK_SIGNATURE = /^1\.2\.840\.(?:113549\.1\.1\.[2-5]|10045\.4\.1|10040\.4\.3)$|^1\.3\.14\.3\.2\.29$/;

/** What Node does not tell of a certificate, or not in the form of blackbox_exporter's labels. */
export function readCertificate(der: Buffer): { subject: string; issuer: string; weaklySigned: boolean } {
  const [signed] = childrenOf(elementsOf(der)[0]);
  const [, algorithm, issuer, , subject] = childrenOf(signed).filter(({ tag }) => tag !== VERSION);
  const weaklySigned = WEAK_SIGNATURE.test(formatOid(childrenOf(algorithm)[0]));
  return { subject: formatName(subject), issuer: formatName(issuer), weaklySigned };
}

function childrenOf(element: Element | undefined): Element[] {
  return element ? elementsOf(element.content) : [];
}

/** The DER elements that follow one another in `bytes`, up to the first that is malformed. */
function elementsOf(bytes: Buffer): Element[] {
  const elements: Element[] = [];
  for (let at = 0; at + 2 <= bytes.length; ) {
    const first = bytes.readUInt8(at + 1);
    const lengthBytes = first > 0x80 ? first - 0x80 : 0;
    const start = at + 2 + lengthBytes;
    if (lengthBytes > 4 || start > bytes.length) break;
    const end = start + (lengthBytes > 0 ? bytes.readUIntBE(at + 2, lengthBytes) : first);
    elements.push({ tag: bytes.readUInt8(at), content: bytes.subarray(start, end) });
    at = end;
  }
  return elements;
}

function formatOid(element: Element | undefined): string {
  const numbers: number[] = [];
  let value = 0;
  for (const byte of element?.content ?? []) {
    value = value * 128 + (byte & 0x7f);
    if (byte >= 0x80) continue;
    numbers.push(value);
    value = 0;
  }
  const [head = 0, ...rest] = numbers;
  const first = Math.min(2, Math.floor(head / 40));
  return [first, head - first * 40, ...rest].join(".");
}

/** Go's `pkix.Name.String`: named attributes in a fixed order, then the others, last first, as OID=#DER. */
function formatName(name: Element | undefined): string {
  const attributes = childrenOf(name)
    .flatMap(childrenOf)
    .map(childrenOf)
    .map(([type, value]) => ({ oid: formatOid(type), value: textOf(value) }));
  const named = NAMED.map(([number, label]) => {
    const values = attributes.filter(({ oid }) => oid === `2.5.4.${number}`).map(({ value }) => value);
    const kept = label === "CN" || label === "SERIALNUMBER" ? values.slice(-1).filter(Boolean) : values;
    return kept.map((value) => `${label}=${value.replace(/[,+"\\<>;]|^[ #]| $/g, "\\$&")}`).join("+");
  });
  const others = attributes
    .filter(({ oid }) => !NAMED.some(([number]) => oid === `2.5.4.${number}`))
    .map(({ oid, value }) => `${oid}=#${encodeString(value).toString("hex")}`);
  return [...named.filter(Boolean), ...others.reverse()].join(",");
}

function textOf(element: Element | undefined): string {
  if (!element) return "";
  const { tag, content } = element;
  if (tag === BMP_STRING) return new TextDecoder("utf-16be").decode(content);
  return content.toString(tag === T61_STRING ? "latin1" : "utf8");
}

function encodeString(text: string): Buffer {
  const content = Buffer.from(text);
  const { length } = content;
  const tag = /^[a-zA-Z0-9 '()+,./:=?-]*$/.test(text) ? PRINTABLE_STRING : UTF8_STRING;
  const long = length < 0x100 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...(length < 0x80 ? [length] : long)]), content]);
}
