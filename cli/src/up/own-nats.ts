import { join } from "node:path";
import { Bus } from "@picket/bus";
import { keepMembership } from "@picket/bus/federation";
import { findOrFetch, NATS_SERVER, type NatsServer } from "@picket/programs";
import type { Logger } from "@picket/service";
import { every, runTogether, type Task } from "@picket/tasks";
import { Registry } from "prom-client";
import { type Federation, type FederationFlags, writeConfig } from "./federation.ts";
import { startFromConfig } from "./nats-process.ts";
import { supervise } from "./supervise.ts";

const RELOAD_EVERY_MS = 500;

export interface OwnNatsOptions {
  readonly flags: FederationFlags;
  readonly federation: Federation;
  readonly dataDir: string;
  readonly env: NodeJS.ProcessEnv;
  readonly log: Logger;
}

/** Starts a server. `run` keeps it running, does for it what `picket bootstrap` does in a cluster, and stops it. */
export async function startOwnNats(options: OwnNatsOptions): Promise<{ url: string; run: Task }> {
  const { flags, federation, dataDir, env, log } = options;
  const path = await findOrFetch(NATS_SERVER, env, (progress) => log.info(progress));
  const storeDir = join(dataDir, "nats");
  let config = federation.config(storeDir);
  const configFile = await writeConfig(dataDir, config);
  let server = await startFromConfig(path, configFile, -1, log);
  const { url, port } = server;
  log.info({ url }, "started NATS");

  const restart = async (): Promise<NatsServer> => {
    server = await startFromConfig(path, configFile, port, log);
    return server;
  };
  const reload = async (): Promise<void> => {
    if (federation.config(storeDir) === config) return;
    config = federation.config(storeDir);
    await writeConfig(dataDir, config);
    server.kill("SIGHUP");
    log.info({ edges: [...edges()] }, "the edges have changed");
  };
  const edges = (): Iterable<string> => federation.edges?.tokens.keys() ?? [];
  const federate = async (signal: AbortSignal): Promise<void> => {
    const nats = { servers: [`127.0.0.1:${port}`], tls: false };
    const bus = Bus.open({ nats, cluster: flags.cluster }, { log, registry: new Registry() });
    const membership = { edges, acceptsHubChecks: flags.acceptHubChecks ?? false };
    await keepMembership(bus, membership, signal).finally(() => bus.close());
  };
  const tasks: Task[] = [
    federate,
    async (signal) => federation.edges?.run(signal),
    (signal) => every(RELOAD_EVERY_MS, signal, reload),
    (signal) => supervise("NATS", server, restart, log, signal),
  ];
  return { url, run: (signal) => runTogether(tasks, signal) };
}
