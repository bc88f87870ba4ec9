import type { Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import { NOT_UTF8 } from "@picket/documents/text";
import type { TlsConfig } from "../modules/common-schema.ts";
import type { ModuleFile } from "../modules/text-fields.ts";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, quote } from "../probe/failure.ts";
import { readModuleFile } from "../probe/files.ts";
import type { Chain } from "./chain.ts";
import { shakeHands } from "./handshake.ts";
import { HostName } from "./host-name.ts";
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

  /** Does the slow part of the first `load` ahead of time. A bad file is left for the probes to report. */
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
    const ca = pemOrFile(config.ca, config.ca_file);
    const cert = pemOrFile(config.cert, config.cert_file);
    const key = pemOrFile(config.key?.reveal(), config.key_file);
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
    const host = new HostName(name);
    attempt.enter("tls");
    // Node would wait for ever on a socket whose end it has already seen.
    if (!plain.readable)
      throw new Failure("connection_closed", "the peer closed the connection before the TLS handshake");
    const options = {
      secureContext: store.context,
      servername: host.serverName,
      ALPNProtocols: protocols && [...protocols],
    };
    const verify = !this.config.insecure_skip_verify;
    const { socket, chain } = await shakeHands(attempt, plain, options, (certificates) => {
      const presented = store.chainOf(certificates, verify, Date.now());
      if (attempt.trace) attempt.trace.certificate = presented.leaf;
      const refusal = verify && refusalOf(presented, host);
      if (!refusal) return presented;
      attempt.leave();
      attempt.set(EARLIEST_EXPIRY, presented.earliestExpiryMs / 1000);
      attempt.evidence.refusedCertificate = presented.leaf;
      throw refusal;
    });
    attempt.leave();
    const session = { chain, version: socket.getProtocol() ?? "", cipher: socket.getCipher().standardName };
    attempt.trace?.note(`agreed on ${session.version} with ${session.cipher}`);
    return { socket, session };
  }
}

/** As in Go, whatever is outside the PEM blocks is ignored, even a comment that is not UTF-8. */
function pemOrFile(inline: string | undefined, path: ModuleFile | undefined): string | undefined {
  if (!path) return inline || undefined;
  const text = readModuleFile(path).toString();
  if (text.includes("-----BEGIN ")) return text;
  throw new Failure("invalid_module", `${path} holds no PEM, or is ${NOT_UTF8}`);
}

function refusalOf({ verification, leaf, dnsNames, addresses }: Chain, host: HostName): Failure | undefined {
  const outcome = verification?.outcome ?? new Failure("internal_error", "the certificate was not verified");
  if (outcome instanceof Failure) return outcome;
  if (host.isAmong(dnsNames, addresses)) return undefined;
  const names = leaf.names.length > 0 ? quote(leaf.names.join(", ")) : "no alternative name";
  return new Failure("certificate_wrong_name", `the certificate is for ${names}, not for ${quote(host.text)}`);
}
