import { constants, createPrivateKey } from "node:crypto";
import type { RequestListener } from "node:http";
import { createServer } from "node:https";
import { createSecureContext, type SecureContextOptions } from "node:tls";
import { readText, watchFiles } from "@picket/documents";
import { type Address, closeServer, formatAddress, listen, type Service } from "@picket/service";
import { describeError, UsageError } from "@picket/tasks";
import { Gauge } from "prom-client";
import { parseBundle } from "./access/chain.ts";

export interface SecurePort {
  readonly listen: Address;
  readonly certFile: string;
  readonly keyFile: string;
}

interface KeyPair {
  readonly context: SecureContextOptions;
  readonly expiresAt: Date;
}

/** Serves HTTPS for the life of the service, with whichever usable pair the files held last. */
export async function serveSecurely(service: Service, port: SecurePort, listener: RequestListener): Promise<void> {
  const { log } = service;
  let pair = await readKeyPair(port);
  const server = createServer(
    {
      ...pair.context,
      // Asked for but not required, since kubelet probes and bearer tokens come without. The gate checks it.
      requestCert: true,
      rejectUnauthorized: false,
      handshakeTimeout: 5000,
      // Longer than the 90 s for which the API server keeps an idle connection, so that it is the one to close.
      keepAliveTimeout: 120_000,
      // Each of a user's groups is a header, and some directories give a user hundreds.
      maxHeaderSize: 2 ** 20,
    },
    listener,
  );
  server.maxHeadersCount = 0;
  log.info({ address: formatAddress(await listen(server, port.listen)) }, "serving the Kubernetes metrics APIs");
  service.defer(() => closeServer(server));

  new Gauge({
    name: "picket_serving_certificate_expiry_timestamp_seconds",
    help: "When the certificate of the secure port expires.",
    registers: [service.registry],
    collect() {
      this.set(pair.expiresAt.getTime() / 1000);
    },
  });
  const reload = async (): Promise<void> => {
    try {
      const next = await readKeyPair(port);
      if (next.context.cert === pair.context.cert) return;
      server.setSecureContext(next.context);
      pair = next;
      log.info({ expiresAt: pair.expiresAt }, "reloaded the serving certificate");
    } catch (error) {
      log.warn({ error: describeError(error) }, "keeping the earlier serving certificate");
    }
  };
  service.run((signal) => watchFiles(() => [port.certFile, port.keyFile], reload, signal));
}

async function readKeyPair({ certFile, keyFile }: SecurePort): Promise<KeyPair> {
  const [cert, key] = [await readText(certFile), await readText(keyFile)];
  const leaf = orRefuse(`${certFile}: not a certificate in PEM form`, () => parseBundle(cert)[0]);
  const privateKey = orRefuse(`${keyFile}: not an unencrypted private key in PEM form`, () => createPrivateKey(key));
  if (!leaf.checkPrivateKey(privateKey)) {
    throw new UsageError(`${keyFile} is not the key of the first certificate in ${certFile}`);
  }
  // No tickets: a resumed session has lost the intermediate certificates that its client presented.
  const context = {
    cert,
    key,
    ca: [],
    minVersion: "TLSv1.2",
    secureOptions: constants.SSL_OP_NO_TICKET,
  } satisfies SecureContextOptions;
  orRefuse(`${certFile}: cannot be used for TLS; is the key too short?`, () => createSecureContext(context));
  return { context, expiresAt: new Date(leaf.validTo) };
}

/** OpenSSL's own messages name neither the file nor the fault. */
function orRefuse<T>(message: string, attempt: () => T | undefined): T {
  let value: T | undefined;
  try {
    value = attempt();
  } catch (cause) {
    throw new UsageError(message, { cause });
  }
  if (value === undefined) throw new UsageError(message);
  return value;
}
