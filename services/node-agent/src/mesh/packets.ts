import { randomInt } from "node:crypto";
import { createSocket, type Socket as UdpSocket } from "node:dgram";
import { connect, isIPv6 } from "node:net";
import { TIMEOUT_MS } from "@picket/mesh/link";

/** A timer that fires later than this shows that the agent stood still, and may have left an answer unread. */
const MAX_TIMER_DELAY_MS = 250;
/** These say that this process or its host is short of something, and nothing of the network. */
const LOCAL_ERRORS = ["EMFILE", "ENFILE", "ENOBUFS", "ENOMEM", "EADDRINUSE", "EAFNOSUPPORT"];
const DNS_HEADER_BYTES = 12;

/** The round trip of a test that passed, in milliseconds. */
export type TestOutcome = number | "failed" | "not measured";

export interface PacketRoute {
  readonly address: string;
  readonly port: number;
  /** The address to send from. Without it, the kernel chooses. */
  readonly source?: string;
}

type Settle = (outcome: "passed" | "failed" | NodeJS.ErrnoException) => void;

/** Runs one test under the time limit. `start` gives back the way to close its socket. */
function timed(start: (settle: Settle, startClock: () => void) => () => void): Promise<TestOutcome> {
  return new Promise((resolve) => {
    const beganMs = performance.now();
    let sentMs = beganMs;
    let isOver = false;
    const finish = (outcome: TestOutcome): void => {
      if (isOver) return;
      isOver = true;
      clearTimeout(timer);
      close();
      resolve(outcome);
    };
    const timer = setTimeout(
      () => finish(performance.now() - beganMs > TIMEOUT_MS + MAX_TIMER_DELAY_MS ? "not measured" : "failed"),
      TIMEOUT_MS,
    );
    const close = start(
      (outcome) => {
        if (outcome === "passed") finish(performance.now() - sentMs);
        else finish(outcome !== "failed" && LOCAL_ERRORS.includes(outcome.code ?? "") ? "not measured" : "failed");
      },
      () => {
        sentMs = performance.now();
      },
    );
  });
}

/**
 * Opens a TCP connection, and sends nothing on it. Between nodes a refusal passes too: it comes from the peer's kernel,
 * which answers whether or not any program there is running.
 */
export function testTcp({ address, port, source }: PacketRoute, refusal: "passed" | "failed"): Promise<TestOutcome> {
  return timed((settle, startClock) => {
    const socket = connect({ host: address, port, localAddress: source });
    socket.on("connectionAttempt", startClock);
    socket.on("connect", () => settle("passed"));
    socket.on("error", (error: NodeJS.ErrnoException) => settle(error.code === "ECONNREFUSED" ? refusal : error));
    return () => socket.destroy();
  });
}

function exchangeUdp(
  { address, port, source }: PacketRoute,
  packetFor: (socket: UdpSocket) => Buffer,
  listen: (socket: UdpSocket, settle: Settle) => void,
): Promise<TestOutcome> {
  return timed((settle, startClock) => {
    const socket = createSocket(isIPv6(address) ? "udp6" : "udp4");
    const send = (): void => {
      const packet = packetFor(socket);
      startClock();
      socket.send(packet, (error) => error && socket.emit("error", error));
    };
    listen(socket, settle);
    socket.on("connect", send).bind({ address: source }, () => socket.connect(port, address));
    return () => socket.close();
  });
}

/**
 * Sends a datagram to a closed port, which the peer's kernel refuses. A router that says that the packet is too big has
 * done its duty, so that passes too. `sizeFrom` gives the payload's length for the address that it leaves from.
 */
export function testUdp(route: PacketRoute, sizeFrom: (source: string) => number): Promise<TestOutcome> {
  return exchangeUdp(
    route,
    (socket) => Buffer.alloc(sizeFrom(socket.address().address)),
    (socket, settle) => {
      socket.on("error", (error: NodeJS.ErrnoException) => {
        settle(error.code === "ECONNREFUSED" || error.code === "EMSGSIZE" ? "passed" : error);
      });
    },
  );
}

/** Asks a name server for a name's address. Node's resolver would try again by itself, and may answer from a cache. */
export function testDns(route: PacketRoute, name: string): Promise<TestOutcome> {
  const id = randomInt(0x10000);
  const header = [id >> 8, id & 0xff, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0];
  const labels = name.split(".").flatMap((label) => [label.length, ...Buffer.from(label)]);
  const query = Buffer.from([...header, ...labels, 0, 0, 1, 0, 1]);
  return exchangeUdp(
    route,
    () => query,
    (socket, settle) => {
      socket.on("error", settle).on("message", (reply) => {
        // In an IPv6 cluster the name has no such record, which is no error.
        const hasNoError = reply.length >= DNS_HEADER_BYTES && (reply.readUInt8(3) & 0xf) === 0;
        if (reply.length >= 2 && reply.readUInt16BE(0) === id) settle(hasNoError ? "passed" : "failed");
      });
    },
  );
}
