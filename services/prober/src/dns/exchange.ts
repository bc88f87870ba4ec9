import { createSocket, type SocketOptions } from "node:dgram";
import type { Socket } from "node:net";
import { dialText, type Ip } from "@picket/addresses/ip";
import { formatAddress } from "@picket/service/address";
import { SocketReader, send } from "../net/reader.ts";
import type { NameServer } from "../net/resolver-files.ts";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, failureOf } from "../probe/failure.ts";
import { malformed } from "./cursor.ts";

interface UdpOptions {
  readonly source?: Ip;
  /** The query is given up after this long, even if the attempt has time left. */
  readonly timeoutMs?: number;
  readonly onConnected?: () => void;
  /** Datagrams that it refuses are ignored. By default, those are the ones with another id. */
  readonly accepts?: (message: Buffer) => boolean;
}

/** Sends one datagram from a socket of its own, and resolves with the reply. */
export async function askOverUdp(
  attempt: Attempt,
  { ip, port }: NameServer,
  query: Buffer,
  { source, timeoutMs, onConnected, accepts = (message) => !hasOtherId(message, query) }: UdpOptions,
): Promise<Buffer> {
  const peer = formatAddress({ host: ip.text, port });
  const host = dialText(ip);
  // Both ends are addresses already, so Node's lookup would only add a turn of the loop.
  const lookup: SocketOptions["lookup"] = (address, _, callback) => callback(null, address, ip.family);
  const socket = createSocket({ type: `udp${ip.family}`, lookup });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await attempt.wait<Buffer>((resolve, reject) => {
      const fail = (error: unknown): void => reject(failureOf(error, peer, "unreachable"));
      if (timeoutMs) timer = setTimeout(() => reject(new Failure("unreachable", `${peer} is silent`)), timeoutMs);
      socket.on("error", fail);
      socket.on("message", (reply) => {
        if (accepts(reply)) resolve(reply);
      });
      socket.once("connect", () => {
        onConnected?.();
        socket.send(query, (error) => error && fail(error));
      });
      socket.bind({ address: source?.text ?? (ip.family === 4 ? "0.0.0.0" : "::"), exclusive: true }, () =>
        socket.connect(port, host),
      );
    });
  } finally {
    clearTimeout(timer);
    socket.close();
  }
}

/** Asks over TCP or TLS, where each message comes after its length. It closes the socket. */
export async function askOverStream(attempt: Attempt, socket: Socket, query: Buffer): Promise<Buffer> {
  try {
    await send(attempt, socket, Buffer.concat([Buffer.from([query.length >> 8, query.length]), query]));
    const reader = new SocketReader(attempt, socket);
    const message = await reader.bytes((await reader.bytes(2)).readUInt16BE());
    if (hasOtherId(message, query)) throw malformed("its id is not the query's");
    return message;
  } finally {
    socket.destroy();
  }
}

function hasOtherId(message: Buffer, query: Buffer): boolean {
  return message.length >= 2 && message.readUInt16BE() !== query.readUInt16BE();
}
