import { type JetStreamClient, type JetStreamManager, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect, type NatsConnection } from "@nats-io/transport-node";
import type { NatsServers } from "./url.ts";

const REQUEST_TIMEOUT_MS = 5000;

/** One connection, which is never repaired: once it is lost, everything that waits on it fails at once. */
export interface Link {
  readonly nc: NatsConnection;
  readonly js: JetStreamClient;
  readonly jsm: JetStreamManager;
}

export async function openLink(nats: NatsServers, name: string): Promise<Link> {
  const nc = await connect({
    servers: [...nats.servers],
    ...nats.credentials,
    ...(nats.tls && { tls: {} }),
    name,
    // The client's own reconnection drops publishes silently and resumes watches at revisions that may be gone.
    reconnect: false,
    timeout: REQUEST_TIMEOUT_MS,
    pingInterval: 3000,
    maxPingOut: 2,
    noAsyncTraces: true,
  });
  const options = { timeout: REQUEST_TIMEOUT_MS, checkAPI: false };
  return { nc, js: jetstream(nc, options), jsm: await jetstreamManager(nc, options) };
}
