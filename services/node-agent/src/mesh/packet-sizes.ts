import { readFileSync } from "node:fs";
import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

/** Loopback has a larger MTU than any datagram. This is the largest that a wire has. */
const MAX_MTU = 9216;
const HEADER_BYTES = { ipv4: 28, ipv6: 48 };

/** Knows the largest datagram that leaves this node in one packet, by the address that it leaves from. */
export class PacketSizes {
  readonly #byAddress = new Map<string, number>();

  /** It is 0 if the interface or its MTU cannot be found. */
  payloadFrom(source: string): number {
    const size = this.#byAddress.get(source) ?? readPayloadSize(source);
    this.#byAddress.set(source, size);
    return size;
  }

  /** Reading the interfaces of a node with many pods is costly, so it is done again only when this is called. */
  forget(): void {
    this.#byAddress.clear();
  }
}

function readPayloadSize(source: string): number {
  try {
    const owner = Object.entries(networkInterfaces()).find(([, all]) => all?.some(({ address }) => address === source));
    // All of 127.0.0.0/8 is loopback's, though only one address of it is listed. An alias such as eth0:1 is eth0.
    const [name] = (owner?.[0] ?? (source.startsWith("127.") ? "lo" : "")).split(":");
    const mtu = Number(readFileSync(`/sys/class/net/${name}/mtu`, "utf8"));
    return Math.min(mtu, MAX_MTU) - HEADER_BYTES[isIPv6(source) ? "ipv6" : "ipv4"];
  } catch {
    return 0;
  }
}
