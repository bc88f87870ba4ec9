import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { isIPv6 } from "node:net";
import type { NatsServers } from "@picket/bus/url";
import { describeError, UsageError } from "@picket/service/errors";

/** The address from which this machine reaches NATS. Connecting a UDP socket picks it, and sends nothing. */
export async function addressTowards({ servers: [server] }: NatsServers): Promise<string> {
  const { hostname, port } = new URL(`nats://${server}`);
  try {
    const { address, family } = await lookup(hostname.replace(/[[\]]/g, ""));
    const socket = createSocket(family === 6 ? "udp6" : "udp4");
    socket.connect(Number(port), address);
    return await once(socket, "connect")
      .then(() => socket.address().address)
      .finally(() => socket.close());
  } catch (error) {
    throw new UsageError(`cannot tell this node's address (${describeError(error)}); give --mesh-address`);
  }
}

/** It is false for an address that a router translates to one of this machine's. */
export async function isOwnAddress(address: string): Promise<boolean> {
  const socket = createSocket(isIPv6(address) ? "udp6" : "udp4").bind({ address });
  const isBound = await once(socket, "listening").then(
    () => true,
    () => false,
  );
  socket.close();
  return isBound;
}
