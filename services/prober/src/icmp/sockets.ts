import type { Ip } from "@picket/addresses/ip";
import { Failure } from "../probe/failure.ts";
import type { Libc } from "./libc.ts";

const FAMILIES = {
  4: { domain: 2, protocol: 1, level: 0, setHops: 2, askHops: 12, gotHops: 2, mtuDiscovery: 10 },
  6: { domain: 10, protocol: 58, level: 41, setHops: 16, askHops: 51, gotHops: 52, mtuDiscovery: 23 },
} as const;
const SOCK_DGRAM = 2;
const SOCK_RAW = 3;
const SOCK_NONBLOCK = 0x800;
const SOCK_CLOEXEC = 0x80000;
const SOL_SOCKET = 1;
const SO_TIMESTAMPNS = 35;
const PMTUDISC_DO = 2;
const CLOCK_REALTIME = 0;
/** Offsets in `struct msghdr`, which is followed here by its one `struct iovec`. */
const MESSAGE = { iov: 16, iovCount: 24, control: 32, controlLength: 40, bytes: 56 };
const CONTROL_HEADER_BYTES = 16;

export interface IcmpOptions {
  readonly source: Ip | undefined;
  /** 0 leaves the system's default. */
  readonly ttl: number;
  readonly dontFragment: boolean;
}

export interface IcmpSocket {
  readonly fd: number;
  readonly family: 4 | 6;
  /** A raw socket sees every ICMP packet from its peer; a ping socket, only replies to its own echoes. */
  readonly raw: boolean;
}

export interface ReceivedPacket {
  /** It starts at the ICMP header, and is valid until the next `receive`. */
  readonly packet: Buffer;
  readonly hopLimit: number | undefined;
  /** When the kernel got it, on the clock of `nowNs`. */
  readonly atNs: bigint | undefined;
}

/** Opens and reads ICMP sockets. Failed calls throw errors with Node's codes. */
export class IcmpSockets {
  readonly libc: Libc;
  readonly #data = Buffer.alloc(65_536 + 60);
  readonly #control = Buffer.from(new ArrayBuffer(256));
  readonly #message = Buffer.from(new ArrayBuffer(128));
  readonly #time = Buffer.alloc(16);
  readonly #option = Buffer.alloc(4);

  constructor(libc: Libc) {
    this.libc = libc;
    const message = this.#message;
    message.writeBigUInt64LE(libc.addressOf(message) + BigInt(MESSAGE.bytes), MESSAGE.iov);
    message.writeUInt32LE(1, MESSAGE.iovCount);
    message.writeBigUInt64LE(libc.addressOf(this.#control), MESSAGE.control);
    message.writeBigUInt64LE(libc.addressOf(this.#data), MESSAGE.bytes);
    message.writeUInt32LE(this.#data.length, MESSAGE.bytes + 8);
  }

  /** Opens a ping socket if the process's group may have one, and otherwise a raw one. */
  open(family: 4 | 6): IcmpSocket {
    const { domain, protocol } = FAMILIES[family];
    const create = (type: number): number =>
      this.libc.calls.socket(domain, type | SOCK_NONBLOCK | SOCK_CLOEXEC, protocol);
    const ping = create(SOCK_DGRAM);
    if (ping >= 0) return { fd: ping, family, raw: false };
    const raw = create(SOCK_RAW);
    if (raw < 0 && ["EPERM", "EACCES"].includes(this.libc.errorCode)) {
      const mend = `put its group (${process.getegid?.()}) in the sysctl net.ipv4.ping_group_range, or give it CAP_NET_RAW`;
      throw new Failure("permission", `the prober has no right to ping: ${mend}`);
    }
    return { fd: this.libc.orThrow(raw), family, raw: true };
  }

  /** From here on the kernel passes only packets from `ip`, and reports when that is unreachable. */
  connect({ fd, family }: IcmpSocket, ip: Ip, { source, ttl, dontFragment }: IcmpOptions): void {
    const { libc } = this;
    const { level, setHops, askHops, mtuDiscovery } = FAMILIES[family];
    const set = (optionLevel: number, name: number, value: number): void => {
      this.#option.writeInt32LE(value);
      libc.orThrow(libc.calls.setsockopt(fd, optionLevel, name, this.#option, 4));
    };
    set(SOL_SOCKET, SO_TIMESTAMPNS, 1);
    set(level, askHops, 1);
    if (ttl > 0) set(level, setHops, ttl);
    if (dontFragment && family === 4) set(level, mtuDiscovery, PMTUDISC_DO);
    if (source) libc.orThrow(libc.calls.bind(fd, ...this.#socketAddress(source)));
    libc.orThrow(libc.calls.connect(fd, ...this.#socketAddress(ip)));
  }

  send({ fd }: IcmpSocket, packet: Buffer): void {
    this.libc.orThrow(this.libc.calls.send(fd, packet, packet.length, 0));
  }

  /** Reads one packet, or returns undefined if none is waiting. */
  receive({ fd, family, raw }: IcmpSocket): ReceivedPacket | undefined {
    const control = this.#control;
    const message = this.#message;
    message.writeUInt32LE(control.length, MESSAGE.controlLength);
    const length = this.libc.calls.recvmsg(fd, message, 0);
    if (length < 0 && this.libc.errorCode === "EAGAIN") return undefined;
    this.libc.orThrow(length);
    let hopLimit: number | undefined;
    let atNs: bigint | undefined;
    for (let at = 0; at < message.readUInt32LE(MESSAGE.controlLength); at += (control.readUInt32LE(at) + 7) & ~7) {
      const level = control.readInt32LE(at + 8);
      const type = control.readInt32LE(at + 12);
      const value = at + CONTROL_HEADER_BYTES;
      if (level === SOL_SOCKET && type === SO_TIMESTAMPNS) atNs = readTime(control, value);
      if (level === FAMILIES[family].level && type === FAMILIES[family].gotHops) hopLimit = control.readInt32LE(value);
    }
    const ipHeaderBytes = raw && family === 4 ? (this.#data.readUInt8(0) & 0xf) * 4 : 0;
    return { packet: this.#data.subarray(ipHeaderBytes, length), hopLimit, atNs };
  }

  /** The clock that the kernel stamps packets with. */
  nowNs(): bigint {
    this.libc.calls.clock_gettime(CLOCK_REALTIME, this.#time);
    return readTime(this.#time, 0);
  }

  #socketAddress({ family, bytes, text }: Ip): [address: Buffer, length: number] {
    const address = Buffer.alloc(family === 4 ? 16 : 28);
    address.writeUInt16LE(FAMILIES[family].domain);
    address.set(bytes, family === 4 ? 4 : 8);
    const [, zone] = text.split("%");
    if (zone) address.writeUInt32LE(/^\d{1,9}$/.test(zone) ? Number(zone) : this.libc.calls.if_nametoindex(zone), 24);
    return [address, address.length];
  }
}

function readTime(buffer: Buffer, at: number): bigint {
  return buffer.readBigInt64LE(at) * 1_000_000_000n + buffer.readBigInt64LE(at + 8);
}
