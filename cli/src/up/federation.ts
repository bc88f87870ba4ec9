import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { EdgeFolder, readEdgeToken } from "@picket/bootstrap/edges";
import { edgeUserName, hubAccounts, STRANGERS } from "@picket/bootstrap/nats-users";
import { encodeToken } from "@picket/bus";
import { type Address, formatAddress, type Logger } from "@picket/service";
import { UsageError } from "@picket/service/errors";

const EDGE_LISTEN = "127.0.0.1:7422";
/**
 * Each stream has a limit of its own. Left to itself, NATS would also refuse to make one unless the disk had room for
 * all of them at their fullest.
 */
const MAX_STORE_BYTES = 2 ** 40;
const LOCAL_USER = "picket";
/** With these pings, a link that has gone silent is closed and made again within seconds. */
const PINGS = { ping_interval: "3s", ping_max: 2 };

export interface FederationFlags {
  readonly cluster?: string;
  readonly nats?: string;
  readonly edges?: string;
  readonly edgeListen?: Address;
  readonly hub?: Address;
  readonly hubTokenFile?: string;
  readonly acceptHubChecks?: boolean;
}

/** What makes this machine's server a hub, an edge or neither. */
export interface Federation {
  readonly edges: EdgeFolder | undefined;
  /** The server's configuration, which on a hub changes with its edges. */
  config(storeDir: string): string;
}

export async function openFederation(flags: FederationFlags, log: Logger): Promise<Federation> {
  refuseConflictingFlags(flags);
  const { cluster, hub, hubTokenFile } = flags;
  if (flags.edges !== undefined) {
    const edges = await EdgeFolder.open(flags.edges, cluster, log);
    const listen = flags.edgeListen ? formatAddress(flags.edgeListen) : EDGE_LISTEN;
    // With no_advertise, an edge on an earlier NATS would take this for the wrong port.
    // Compression is agreed on before the login, which would open the decompressor to anyone who reaches the port.
    const leafnodes = { listen, compression: "off", authorization: { account: STRANGERS } };
    const local = { user: LOCAL_USER, password: LOCAL_USER, allowed_connection_types: ["STANDARD"] };
    const settings = { ...PINGS, leafnodes, no_auth_user: LOCAL_USER };
    return { edges, config: (dir) => format(dir, { ...settings, accounts: hubAccounts([local], edges.tokens) }) };
  }
  if (!hub) return { edges: undefined, config: (dir) => format(dir, {}) };
  if (cluster === undefined) throw new UsageError("--hub needs --cluster, the name that the hub knows this edge by");
  if (hubTokenFile === undefined) throw new UsageError("--hub needs --hub-token-file, which holds this edge's token");
  const login = [edgeUserName(cluster), await readEdgeToken(hubTokenFile)].map(encodeURIComponent).join(":");
  const url = `nats://${login}@${formatAddress({ ...hub, host: hub.host || "127.0.0.1" })}`;
  // The hub names its own address, which here may be another machine's. The token must not go there.
  const settings = { ...PINGS, leafnodes: { remotes: [{ url, ignore_discovered_servers: true }] } };
  return { edges: undefined, config: (dir) => format(dir, settings, encodeToken(cluster)) };
}

function format(storeDir: string, settings: object, domain?: string): string {
  return JSON.stringify(
    { jetstream: { store_dir: storeDir, max_file_store: MAX_STORE_BYTES, domain }, ...settings },
    null,
    2,
  );
}

function refuseConflictingFlags({
  nats,
  edges,
  edgeListen,
  hub,
  hubTokenFile,
  acceptHubChecks,
}: FederationFlags): void {
  if (edges !== undefined && hub) throw new UsageError("give --edges or --hub, not both: a hub cannot be an edge");
  if ((edges !== undefined || hub) && nats !== undefined)
    throw new UsageError("--edges and --hub set up a NATS server of their own, so they do not go with --nats");
  if (edgeListen && edges === undefined) throw new UsageError("--edge-listen needs --edges");
  if (edgeListen?.port === 0) throw new UsageError("--edge-listen needs a fixed port, for the edges to find");
  if (!hub && (hubTokenFile !== undefined || acceptHubChecks))
    throw new UsageError(`${acceptHubChecks ? "--accept-hub-checks" : "--hub-token-file"} needs --hub`);
}

/** Resolves with the file's path. It holds tokens, so only its owner may read it. */
export async function writeConfig(dataDir: string, config: string): Promise<string> {
  const path = join(dataDir, "nats.conf");
  // The disk may be full, so an unchanged file is not written again, and a failed write leaves the old one whole.
  if ((await readFile(path, "utf8").catch(() => undefined)) === config) return path;
  await writeFile(`${path}.new`, config, { mode: 0o600 });
  await rename(`${path}.new`, path);
  return path;
}
