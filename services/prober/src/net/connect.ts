import { connect, type NetConnectOpts, type Socket } from "node:net";
import { dialText, type Ip, parseIp } from "@picket/addresses/ip";
import { formatAddress } from "@picket/service/address";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, failureOf, quote } from "../probe/failure.ts";
import { assertListedHost } from "./network.ts";

/** When an address has not answered for this long, the next is tried as well. */
const HEAD_START_MS = 300;

/** Connects without asking the guard, so it is only for name servers and Unix sockets. */
export function openSocket(attempt: Attempt, options: NetConnectOpts): Promise<Socket> {
  return attempt.wait((resolve, reject) => {
    const socket = connect(options, () => resolve(socket));
    attempt.defer(() => socket.destroy());
    // The listener stays, so that an error between two steps of a probe is never an unhandled one.
    socket.on("error", (error) => {
      const peer = "path" in options ? options.path : formatAddress({ host: options.host ?? "", port: options.port });
      reject(failureOf(error, peer, "unreachable"));
    });
    if (options.timeout) socket.on("timeout", () => socket.destroy(new Error("no answer in time")));
  });
}

/** Connects to an address that the guard allows. The socket is closed with the attempt. */
export function connectTcp(attempt: Attempt, ip: Ip, port: number, source?: Ip): Promise<Socket> {
  attempt.enter("connect");
  return dial(attempt, ip, port, source);
}

/** Resolves a name and connects to whichever of its allowed addresses answers first. */
export async function connectByName(attempt: Attempt, host: string, port: number): Promise<Socket> {
  assertListedHost(attempt, host, port);
  attempt.enter("resolve");
  const { resolver } = attempt.network;
  const ips = await resolver.addressOrder.sort(attempt, await resolver.lookup(attempt, host));
  attempt.enter("connect");
  return attempt.wait((resolve, reject) => {
    const failures: unknown[] = [];
    const untried = [...ips];
    let connected = false;
    let timer: NodeJS.Timeout | undefined;
    const tryNext = (): void => {
      clearTimeout(timer);
      const ip = untried.shift();
      if (!ip || connected || attempt.ended) return;
      timer = setTimeout(tryNext, HEAD_START_MS);
      dial(attempt, ip, port).then(
        (socket) => {
          if (connected) socket.destroy();
          connected = true;
          clearTimeout(timer);
          resolve(socket);
        },
        (failure) => {
          failures.push(failure);
          if (failures.length === ips.length) reject(failures[0]);
          else tryNext();
        },
      );
    };
    attempt.defer(() => clearTimeout(timer));
    tryNext();
  });
}

/** Reads a module's `source_ip_address`. */
export function sourceAddress(text: string | undefined): Ip | undefined {
  if (!text) return undefined;
  const ip = parseIp(text);
  if (!ip) throw new Failure("invalid_module", `source_ip_address ${quote(text)} is not an IP address`);
  return ip;
}

function dial(attempt: Attempt, ip: Ip, port: number, source?: Ip): Promise<Socket> {
  const denial = attempt.network.guard.denial(ip);
  if (denial) return Promise.reject(new Failure("denied", denial));
  attempt.trace?.note(`connecting to ${formatAddress({ host: ip.text, port })}`);
  return openSocket(attempt, { host: dialText(ip), port, localAddress: source && dialText(source) });
}
