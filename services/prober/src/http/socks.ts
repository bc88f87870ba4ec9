import type { Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { parseIp } from "@picket/addresses/ip";
import { formatAddress } from "@picket/service/address";
import { describeError } from "@picket/service/errors";
import { SocksClient } from "socks";
import type { Attempt } from "../probe/attempt.ts";
import { Failure } from "../probe/failure.ts";
import type { ProxyServer } from "./proxy-choice.ts";
import { asciiHost, fromWire } from "./url.ts";

/** SOCKS5 gives the length of a user name or a password in one byte. */
const MAX_LOGIN_BYTES = 255;

/** Asks a SOCKS5 proxy, which `socket` is connected to, to join it to a host. */
export async function tunnelSocks(
  attempt: Attempt,
  socket: Socket,
  host: string,
  port: number,
  proxy: ProxyServer,
): Promise<void> {
  const [userId = "", password = ""] = proxy.login?.map(fromWire) ?? [];
  // The library would throw for these in an event handler, where nothing can catch it.
  if ([userId, password].some((part) => Buffer.byteLength(part) > MAX_LOGIN_BYTES))
    throw new Failure("proxy", `a SOCKS5 user name or password may have at most ${MAX_LOGIN_BYTES} bytes`);
  const joined = SocksClient.createConnection({
    command: "connect",
    existing_socket: socket,
    proxy: { type: 5, host: proxy.host, port: proxy.port, userId, password },
    destination: { host: parseIp(host)?.text.replace(/%.*/, "") ?? asciiHost(host), port },
    // The library always sets a timer. The attempt's own has to fire first.
    timeout: Math.max(0, attempt.remainingMs) + 1000,
  });
  await attempt.race(joined).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    const cause = describeError(error);
    if (/authentication/i.test(cause)) throw new Failure("proxy", "it refused the login");
    throw new Failure("proxy", `it could not reach ${formatAddress({ host, port })} (${cause})`);
  });
  // The library sets the socket flowing on the next turn of the event loop, and bytes would then be lost.
  await setImmediate();
  socket.pause();
}
