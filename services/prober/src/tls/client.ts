import { isIP, type Socket } from "node:net";
import { connect, type DetailedPeerCertificate, type TLSSocket } from "node:tls";
import { domainToASCII } from "node:url";
import type { TlsConfig } from "../modules/common-schema.ts";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, failureOf, quote } from "../probe/failure.ts";
import { readModuleFile } from "../probe/files.ts";
import { type Chain, isFor } from "./chain.ts";
import { EARLIEST_EXPIRY, type TlsSession } from "./series.ts";
import type { TlsMaterial, TrustStore, TrustStores } from "./trust.ts";

export const TLS_VERSIONS = { TLS10: "TLSv1", TLS11: "TLSv1.1", TLS12: "TLSv1.2", TLS13: "TLSv1.3" } as const;

export interface Secured {
  readonly socket: TLSSocket;
  readonly session: TlsSession;
}

/** The client side of one `tls_config`. */
export class TlsClient {
  readonly config: TlsConfig;
  readonly #stores: TrustStores;
  #loaded: { material: TlsMaterial; store: TrustStore } | undefined;

  constructor(config: TlsConfig, stores: TrustStores) {
    this.config = config;
    this.#stores = stores;
  }

  /** Does the slow part of the first `load` ahead of time. A fault is left for the probes to report. */
  warmUp(): this {
    try {
      this.load();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
    return this;
  }

  /** The store for the files as they are now. Throws a Failure if they are unusable. */
  load(): TrustStore {
    const { config } = this;
    const pem = (text: string | undefined, path: string | undefined): string | undefined =>
      path ? readModuleFile(path).toString() : text || undefined;
    const ca = pem(config.ca, config.ca_file);
    const cert = pem(config.cert, config.cert_file);
    const key = pem(config.key?.reveal(), config.key_file);
    const known = this.#loaded;
    if (known && known.material.ca === ca && known.material.cert === cert && known.material.key === key) {
      return known.store;
    }
    const minVersion = TLS_VERSIONS[config.min_version ?? "TLS12"];
    const material = { ca, cert, key, minVersion, maxVersion: TLS_VERSIONS[config.max_version ?? "TLS13"] };
    this.#loaded = { material, store: this.#stores.get(material) };
    return this.#loaded.store;
  }

  /** Runs a handshake on `plain`, and resolves only if the peer proves to be `name` or verification is off. */
  async secure(attempt: Attempt, plain: Socket, name: string, protocols?: readonly string[]): Promise<Secured> {
    const store = this.load();
    const bare = name.replace(/^\[(.*)\]$/, "$1").replace(/%.*|\.$/, "");
    const host = /\P{ASCII}/u.test(bare) ? domainToASCII(bare) : bare;
    const earlierBytes = plain.bytesRead;
    let linked: DetailedPeerCertificate | undefined;
    attempt.enter("tls");
    // Node would wait for ever on a socket whose end it has already seen.
    if (!plain.readable)
      throw new Failure("connection_closed", "the peer closed the connection before the TLS handshake");
    const socket = await attempt.wait<TLSSocket>((resolve, reject) => {
      const secured = connect({
        socket: plain,
        secureContext: store.context,
        servername: isIP(host) ? undefined : host,
        ALPNProtocols: protocols && [...protocols],
        // The verdict is given below, before a byte is sent, so that a refused certificate can still be described.
        rejectUnauthorized: false,
        checkServerIdentity(_, certificate) {
          // Node has just made this, at some cost.
          linked = certificate as DetailedPeerCertificate;
          return undefined;
        },
      });
      attempt.defer(() => secured.destroy());
      secured.once("secureConnect", () => resolve(secured));
      secured.on("error", (error) => reject(failureOf(error, "the TLS handshake failed", "tls_handshake")));
    });
    attempt.leave();

    linked ??= socket.getPeerCertificate(true);
    if (!linked?.raw) throw new Failure("tls_handshake", "the peer presented no certificate");
    const chain = store.chainOf({ socket, linked, receivedBytes: plain.bytesRead - earlierBytes });
    if (attempt.trace) attempt.trace.certificate = chain.leaf;
    const verified = !this.config.insecure_skip_verify;
    const refusal = verified && (judgeChain(socket, chain, store) ?? judgeName(chain, host));
    if (refusal) {
      socket.destroy();
      attempt.set(EARLIEST_EXPIRY, chain.earliestExpiryMs / 1000);
      throw refusal;
    }
    const session = { chain, verified, version: socket.getProtocol() ?? "", cipher: socket.getCipher().standardName };
    attempt.trace?.note(`agreed on ${session.version} with ${session.cipher}`);
    return { socket, session };
  }
}

function judgeChain(socket: TLSSocket, chain: Chain, store: TrustStore): Failure | undefined {
  if (socket.authorized && (!store.legacy || chain.trustedUntilMs !== undefined)) return undefined;
  const { notAfter, notBefore, issuer } = chain.leaf;
  const code = socket.authorized ? "WEAK_SIGNATURE" : String(socket.authorizationError);
  if (notAfter.getTime() < Date.now()) {
    return new Failure("certificate_expired", `the certificate expired on ${notAfter.toISOString()}`);
  }
  if (notBefore.getTime() > Date.now()) {
    return new Failure("certificate_not_yet_valid", `the certificate is not valid until ${notBefore.toISOString()}`);
  }
  if (code === "CERT_HAS_EXPIRED") return new Failure("certificate_expired", "an issuer's certificate has expired");
  const why = code.toLowerCase().replaceAll("_", " ");
  return new Failure("certificate_untrusted", `the certificate, issued by ${quote(issuer)}, is not trusted: ${why}`);
}

function judgeName(chain: Chain, host: string): Failure | undefined {
  if (isFor(chain, host)) return undefined;
  const { leaf } = chain;
  const names = leaf.names.length > 0 ? quote(leaf.names.join(", ")) : "no alternative name";
  return new Failure("certificate_wrong_name", `the certificate is for ${names}, not for ${quote(host)}`);
}
