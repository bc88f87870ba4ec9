import { X509Certificate } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSecureContext, rootCertificates, type SecureContext, type SecureVersion } from "node:tls";
import { describeError } from "@picket/tasks";
import { LRUCache } from "lru-cache";
import { Failure, failureOf } from "../probe/failure.ts";
import { type Chain, describeChain } from "./chain.ts";

const BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];
const FOLDERS = ["/etc/ssl/certs", "/etc/pki/tls/certs"];
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const MAX_STORES = 64;
const MAX_CHAINS = 10_000;

/** A `tls_config` with its files read. Without `ca`, the system's roots are trusted. */
export interface TlsMaterial {
  readonly ca: string | undefined;
  readonly cert: string | undefined;
  readonly key: string | undefined;
  readonly minVersion: SecureVersion;
  readonly maxVersion: SecureVersion;
}

/** Whom a client trusts and what it presents. Building one takes tens of milliseconds, so probes share it. */
export class TrustStore {
  readonly context: SecureContext;
  /** Whether OpenSSL's checks of strength are off, which TLS 1.0 and 1.1 require. */
  readonly legacy: boolean;
  readonly #anchors = new Map<string, X509Certificate[]>();
  readonly #chains = new LRUCache<string, Chain>({ max: MAX_CHAINS });

  constructor({ cert, key, minVersion, maxVersion }: TlsMaterial, roots: readonly X509Certificate[]) {
    for (const root of roots) this.#anchors.set(root.subject, [...(this.#anchors.get(root.subject) ?? []), root]);
    this.legacy = minVersion < "TLSv1.2";
    this.context = createSecureContext({
      ca: roots.map(String),
      cert,
      key,
      minVersion,
      maxVersion,
      // As in Go, an intermediate or a leaf that is listed as trusted ends the chain.
      allowPartialTrustChain: true,
      // Some hosts' OpenSSL configuration puts P-384 first, which nearly doubles the cost of a handshake.
      ecdhCurve: "X25519:P-256:P-384:P-521",
      ciphers: this.legacy ? "DEFAULT:@SECLEVEL=0" : undefined,
    });
  }

  /** `leaf` leads to the other certificates that the peer sent. */
  chainOf(leaf: X509Certificate): Chain {
    const sent: [X509Certificate, ...X509Certificate[]] = [leaf];
    for (let next = leaf.issuerCertificate; next; next = next.issuerCertificate) sent.push(next);
    const id = sent.map(({ fingerprint256 }) => fingerprint256).join();
    const chain = this.#chains.get(id) ?? describeChain(sent, (subject) => this.#anchors.get(subject) ?? []);
    this.#chains.set(id, chain);
    return chain;
  }
}

/** Gives modules with the same TLS settings the same store. */
export class TrustStores {
  readonly #env: NodeJS.ProcessEnv;
  readonly #stores = new LRUCache<string, TrustStore>({ max: MAX_STORES });
  #systemRoots: X509Certificate[] | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  /** Throws a Failure if the material is unusable. */
  get(material: TlsMaterial): TrustStore {
    const id = JSON.stringify(material);
    const store = this.#stores.get(id) ?? this.#build(material);
    this.#stores.set(id, store);
    return store;
  }

  #build(material: TlsMaterial): TrustStore {
    if (material.ca === undefined) this.#systemRoots ??= readSystemRoots(this.#env);
    const roots = material.ca === undefined ? (this.#systemRoots ?? []) : certificatesIn(material.ca);
    if (roots.length === 0) throw new Failure("invalid_module", "the CA in tls_config holds no PEM certificate");
    try {
      return new TrustStore(material, roots);
    } catch (error) {
      throw new Failure("invalid_module", `the certificate or key in tls_config is unusable: ${describeError(error)}`);
    }
  }
}

function certificatesIn(text: string): X509Certificate[] {
  return [...new Set(text.match(PEM_CERTIFICATE))].flatMap((pem) => {
    try {
      return new X509Certificate(pem);
    } catch {
      return [];
    }
  });
}

/** Looks where Go looks, so that a private CA mounted for blackbox_exporter is still trusted. */
function readSystemRoots(env: NodeJS.ProcessEnv): X509Certificate[] {
  const orElse = <T>(read: () => T, fallback: T): T => {
    try {
      return read();
    } catch (error) {
      const failure = failureOf(error, "cannot read the system's certificates");
      if (failure.isLocal) throw failure;
      return fallback;
    }
  };
  const read = (path: string): string => orElse(() => readFileSync(path, "latin1"), "");
  const bundle = (env.SSL_CERT_FILE ? [env.SSL_CERT_FILE] : BUNDLES).map(read).find(Boolean) ?? "";
  const loose = (env.SSL_CERT_DIR?.split(":") ?? FOLDERS).flatMap((folder) =>
    orElse(() => readdirSync(folder), []).map((name) => read(join(folder, name))),
  );
  const system = [bundle, ...loose].join("\n");
  // A slim image has no store of its own.
  const base = bundle || env.SSL_CERT_FILE ? system : [system, ...rootCertificates].join("\n");
  return certificatesIn(`${base}\n${env.NODE_EXTRA_CA_CERTS ? read(env.NODE_EXTRA_CA_CERTS) : ""}`);
}
