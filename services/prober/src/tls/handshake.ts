import type { Socket } from "node:net";
import { type ConnectionOptions, connect, type TLSSocket } from "node:tls";
import type { Attempt } from "../probe/attempt.ts";
import { Failure } from "../probe/failure.ts";
import { constructed, DerReader } from "./der.ts";
import { handshakeFailure } from "./handshake-failure.ts";
import { HandshakeReader, isOnlyHello } from "./handshake-reader.ts";
import { Relay } from "./relay.ts";

export interface Handshake<T> {
  readonly socket: TLSSocket;
  /** What `accept` returned. */
  readonly accepted: T;
}

/**
 * Runs a handshake on `plain`. `accept` gets the server's certificates, and refuses them by throwing. Until it has
 * returned, nothing but the client's hello is sent: no client certificate, and no data.
 */
export function shakeHands<T>(
  attempt: Attempt,
  plain: Socket,
  options: Pick<ConnectionOptions, "secureContext" | "servername" | "ALPNProtocols">,
  accept: (certificates: readonly Buffer[]) => T,
): Promise<Handshake<T>> {
  return attempt.wait((resolve, reject) => {
    const { allowHalfOpen } = plain;
    const reader = new HandshakeReader();
    const relay = new Relay(plain);
    let passed: { leaf: Buffer | undefined; accepted: T } | undefined;
    let failed = false;

    /** Runs a step of the reader, and judges the certificates as soon as it has them. False once either has failed. */
    const follow = (step: () => void): boolean => {
      if (failed || passed) return !failed;
      try {
        step();
        const { certificates } = reader;
        if (certificates) passed = { leaf: certificates[0], accepted: accept(certificates) };
      } catch (error) {
        failed = true;
        reject(error);
      }
      return !failed;
    };
    relay.watcher = {
      mayReceive: (chunk) => follow(() => reader.receive(chunk)),
      maySend: (bytes) => passed !== undefined || isOnlyHello(bytes),
    };
    // Before Node's own listener, so that a reset does not look like an orderly end.
    relay.once("end", () => relay.socketError && socket.destroy(relay.socketError));

    const socket = connect({ ...options, socket: relay, rejectUnauthorized: false });
    attempt.defer(() => socket.destroy());
    socket.allowHalfOpen = allowHalfOpen;
    const onSecret = (line: Buffer): void => void follow(() => reader.learn(line));
    socket.on("keylog", onSecret).on("error", (error) => reject(handshakeFailure(error)));
    socket.once("secureConnect", () => {
      if (!passed?.leaf || !provenLeaf(socket)?.equals(passed.leaf)) {
        return reject(new Failure("tls_handshake", "the peer did not prove that it has the key of its certificate"));
      }
      relay.watcher = undefined;
      resolve({ socket, accepted: passed.accepted });
    });
  });
}

/**
 * The certificate whose key OpenSSL checked the handshake with, which must be the one that was judged. It is field 3
 * of the session. `getPeerCertificate` has it too, but takes longer, as it also describes it.
 */
function provenLeaf(socket: TLSSocket): Buffer | undefined {
  const session = socket.getSession();
  const fields = session && new DerReader(session).enter().all((reader) => reader.element());
  return fields?.find(({ tag }) => tag === constructed(3))?.content;
}
