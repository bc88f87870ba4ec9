import { constants, X509Certificate } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSecureContext, rootCertificates, type SecureContext, type SecureVersion } from "node:tls";
import { describeError } from "@picket/tasks";
import { LRUCache } from "lru-cache";
import { Failure, failureOf } from "../probe/failure.ts";
import type { Chain } from "./chain.ts";
import { type Anchors, ChainCache, type Handshake } from "./chain-cache.ts";

const BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];
const FOLDERS = ["/etc/ssl/certs", "/etc/pki/tls/certs"];
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const MAX_STORES = 64;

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
  readonly #anchors: Anchors;
  readonly #chains: ChainCache;

  constructor(
    { cert, key, minVersion, maxVersion }: TlsMaterial,
    roots: readonly X509Certificate[],
    id: number,
    chains: ChainCache,
  ) {
    this.#anchors = { id, named: (name) => roots.filter(({ subject }) => subject === name) };
    this.#chains = chains;
    this.legacy = minVersion < "TLSv1.2";
    this.context = createSecureContext({
      ca: roots.map(String),
      cert,
      key,
      minVersion,
      maxVersion,
      // As in Go, an intermediate or a leaf that is listed as trusted ends the chain.
      allowPartialTrustChain: true,
      // Go also accepts a server without RFC 5746. The certificate is checked all the same.
      secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT,
      // Some hosts' OpenSSL configuration puts P-384 first, which nearly doubles the cost of a handshake.
      ecdhCurve: "X25519:P-256:P-384:P-521",
      ciphers: this.legacy ? "DEFAULT:@SECLEVEL=0" : undefined,
    });
  }

  chainOf(handshake: Handshake): Chain {
    return this.#chains.chainOf(handshake, this.#anchors);
  }
}

/** Gives modules with the same TLS settings the same store. */
export class TrustStores {
  readonly #env: NodeJS.ProcessEnv;
  readonly #stores = new LRUCache<string, TrustStore>({ max: MAX_STORES });
  readonly #chains = new ChainCache();
  #systemRoots: X509Certificate[] | undefined;
  #built = 0;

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
      return new TrustStore(material, roots, this.#built++, this.#chains);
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
