import { constants, generateKeyPairSync, type KeyObject, randomBytes, sign } from "node:crypto";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { daysFromNow } from "./pki.ts";

// Certificates are put together from DER here, since a library refuses to make most of the ones that are needed.

type Part = Buffer | string | number[];

export function der(tag: number, ...parts: Part[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const digits = [content.length >> 16, content.length >> 8, content.length].filter(Boolean);
  const length = content.length < 0x80 ? [content.length] : [0x80 + digits.length, ...digits];
  return Buffer.concat([Buffer.from([tag, ...length]), content]);
}

export const sequence = (...parts: Part[]) => der(0x30, ...parts);
const integer = (value: number) => der(2, [value]);
const TRUE = der(1, [0xff]);
const NULL = der(5);

export function oid(dotted: string): Buffer {
  const [first, second, ...rest] = dotted.split(".").map(BigInt);
  const base128 = (value: bigint, more = 0) => [
    ...(value > 127n ? base128(value >> 7n, 0x80) : []),
    Number(value & 127n) | more,
  ];
  return der(6, ...[first * 40n + second, ...rest].map((value) => base128(value)));
}

/** A distinguished name with only a common name, as a string of type `tag`. */
export const commonName = (text: Part, tag = 0x0c) => sequence(der(0x31, sequence(oid("2.5.4.3"), der(tag, text))));

export const extension = (id: string, value: Buffer, critical = false) =>
  sequence(oid(id), critical ? TRUE : "", der(4, value));

/** An address, a network such as `10.0.0.0/8`, `email:...`, `uri:...` or a DNS name. */
function generalName(name: string | Buffer): Buffer {
  if (typeof name !== "string") return name;
  if (name.startsWith("email:")) return der(0x81, name.slice(6));
  if (name.startsWith("uri:")) return der(0x86, name.slice(4));
  if (isIP(name)) return der(0x87, ipaddr.parse(name).toByteArray());
  if (!ipaddr.isValidCIDR(name)) return der(0x82, name);
  const [address, bits] = ipaddr.parseCIDR(name);
  const mask = (address.kind() === "ipv4" ? ipaddr.IPv4 : ipaddr.IPv6).subnetMaskFromPrefixLength(bits);
  return der(0x87, address.toByteArray(), mask.toByteArray());
}

export const USAGE = { sign: 0x80, encipherKeys: 0x20, encipherData: 0x10, signCertificates: 0x04, signCrls: 0x02 };
export const PURPOSE = { server: "1.3.6.1.5.5.7.3.1", client: "1.3.6.1.5.5.7.3.2", any: "2.5.29.37.0" };
export const ANY_POLICY = "2.5.29.32.0";

const subtrees = (tag: number, names: (string | Buffer)[]) =>
  names.length > 0 ? der(tag, ...names.map((name) => sequence(generalName(name)))) : "";

export const ext = {
  ca: (pathLength?: number) =>
    extension("2.5.29.19", sequence(TRUE, pathLength === undefined ? "" : integer(pathLength)), true),
  notCa: () => extension("2.5.29.19", sequence(), true),
  usage: (bits: number) => extension("2.5.29.15", der(3, [0, bits]), true),
  purposes: (...ids: string[]) => extension("2.5.29.37", sequence(...ids.map(oid))),
  names: (...names: (string | Buffer)[]) => extension("2.5.29.17", sequence(...names.map(generalName))),
  keyId: (id: string) => extension("2.5.29.14", der(4, id)),
  issuerKeyId: (id: string, ...more: Buffer[]) => extension("2.5.29.35", sequence(der(0x80, id), ...more)),
  constraints: (permitted: (string | Buffer)[], excluded: (string | Buffer)[] = [], critical = true) =>
    extension("2.5.29.30", sequence(subtrees(0xa0, permitted), subtrees(0xa1, excluded)), critical),
  policies: (...ids: string[]) => extension("2.5.29.32", sequence(...ids.map((id) => sequence(oid(id))))),
  mapPolicy: (from: string, to: string) => extension("2.5.29.33", sequence(sequence(oid(from), oid(to))), true),
  requirePolicy: (skip: number, ...more: Buffer[]) =>
    extension("2.5.29.36", sequence(der(0x80, [skip]), ...more), true),
  inhibitAnyPolicy: (skip: number) => extension("2.5.29.54", integer(skip), true),
};

export const keys = {
  ec: (namedCurve = "P-256") => generateKeyPairSync("ec", { namedCurve }),
  rsa: (modulusLength: number, publicExponent = 65537) => generateKeyPairSync("rsa", { modulusLength, publicExponent }),
  ed25519: () => generateKeyPairSync("ed25519"),
  ed448: () => generateKeyPairSync("ed448"),
};

const SIGNATURES = {
  rsa: { md5: "1.1.4", sha1: "1.1.5", sha224: "1.1.14", sha256: "1.1.11", sha384: "1.1.12", sha512: "1.1.13" },
  ec: { sha1: "4.1", sha224: "4.3.1", sha256: "4.3.2", sha384: "4.3.3", sha512: "4.3.4" },
};

function algorithmOf(key: KeyObject, hash: string, saltLength?: number): Buffer {
  const type = key.asymmetricKeyType;
  if (type === "ec") return sequence(oid(`1.2.840.10045.${SIGNATURES.ec[hash]}`));
  if (type !== "rsa") return sequence(oid(type === "ed25519" ? "1.3.101.112" : "1.3.101.113"));
  if (!saltLength) return sequence(oid(`1.2.840.113549.${SIGNATURES.rsa[hash]}`), NULL);
  const digest = sequence(oid(`2.16.840.1.101.3.4.2.${{ sha256: 1, sha384: 2, sha512: 3 }[hash]}`), NULL);
  const mask = sequence(oid("1.2.840.113549.1.1.8"), digest);
  const parameters = sequence(der(0xa0, digest), der(0xa1, mask), der(0xa2, integer(saltLength)));
  return sequence(oid("1.2.840.113549.1.1.10"), parameters);
}

/** Days from now, or the DER of a time. */
const time = (when: number | Buffer) =>
  typeof when === "number" ? der(0x17, `${daysFromNow(when).toISOString().replace(/\D/g, "").slice(2, 14)}Z`) : when;

export interface Issued {
  readonly raw: Buffer;
  readonly pem: string;
  readonly name: Buffer;
  readonly pair: { publicKey: KeyObject; privateKey: KeyObject };
  /** The private key, in PEM. */
  readonly key: string;
}

export interface Oddities {
  name?: string | Buffer;
  pair?: Issued["pair"];
  /** In place of the pair's public key. */
  keyInfo?: Buffer;
  issuerName?: Buffer;
  extensions?: Buffer[];
  version?: number;
  serial?: number[];
  from?: number | Buffer;
  until?: number | Buffer;
  hash?: string;
  /** Signs with RSA-PSS. */
  saltLength?: number;
}

/** Self-signed without an issuer. */
export function issue(issuer: Issued | undefined, options: Oddities): Issued {
  const { pair = keys.ec(), extensions = [], version = 3, hash = "sha256", saltLength } = options;
  const name = Buffer.isBuffer(options.name)
    ? options.name
    : commonName(options.name ?? randomBytes(4).toString("hex"));
  const signer = (issuer?.pair ?? pair).privateKey;
  const algorithm = algorithmOf(signer, hash, saltLength);
  const body = sequence(
    version > 1 ? der(0xa0, integer(version - 1)) : "",
    der(2, options.serial ?? [1, ...randomBytes(8)]),
    algorithm,
    options.issuerName ?? issuer?.name ?? name,
    sequence(time(options.from ?? -30), time(options.until ?? 90)),
    name,
    options.keyInfo ?? pair.publicKey.export({ type: "spki", format: "der" }),
    extensions.length > 0 ? der(0xa3, sequence(...extensions)) : "",
  );
  const padding = saltLength ? { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength } : {};
  const signature = sign(signer.asymmetricKeyType.startsWith("ed") ? null : hash, body, { key: signer, ...padding });
  const raw = sequence(body, algorithm, der(3, [0], signature));
  const lines = raw.toString("base64").replace(/.{1,64}/g, "$&\n");
  const pem = `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`;
  return { raw, pem, name, pair, key: pair.privateKey.export({ type: "pkcs8", format: "pem" }).toString() };
}

/** A CA with `more` extensions. Without an issuer it is a root. */
export const caOf = (issuer?: Issued, more: Buffer[] = [], options: Oddities = {}) =>
  issue(issuer, { extensions: [ext.ca(), ...more], ...options });

/** A certificate for svc.test and 127.0.0.1, with `more` extensions. */
export const leafOf = (issuer?: Issued, more: Buffer[] = [], options: Oddities = {}) =>
  issue(issuer, { extensions: [ext.names("svc.test", "127.0.0.1"), ...more], ...options });

/** The same CA under another issuer, or renewed. */
export const reissue = ({ name, pair }: Issued, issuer?: Issued, options: Oddities = {}) =>
  caOf(issuer, [], { name, pair, ...options });

export const pemOf = (certificates: readonly Issued[]) => certificates.map(({ pem }) => pem).join("");
