import { get, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import type { TargetListJson } from "@picket/api";
import { pause } from "@picket/service/tasks";
import { paintFor } from "../colours.ts";
import { formatTargets } from "../commands/status.ts";
import type { Context } from "../context.ts";

const FIRST_RESULTS_MS = 15_000;
const MAX_ROWS = 20;

/** How this machine reaches a service that listens on `address`. */
export function urlOf(address: string): string {
  return `http://${address.replace(/^(?:\[::\]|0\.0\.0\.0):/, "127.0.0.1:")}`;
}

/** Says where to look, and shows the first results once they are in. */
export async function welcome(
  { address, dataDir, hasProbes }: { address: string; dataDir: string; hasProbes: boolean },
  context: Context,
  signal: AbortSignal,
): Promise<void> {
  const server = urlOf(address);
  const deadlineMs = performance.now() + FIRST_RESULTS_MS;
  let list: TargetListJson | undefined;
  while (hasProbes && !signal.aborted && performance.now() < deadlineMs) {
    await pause(200, signal);
    list = await listTargets(server, signal).catch(() => undefined);
    if (list?.total && list.counts.pending + list.counts.stale === 0) break;
  }
  if (signal.aborted) return;
  const flag = server === "http://127.0.0.1:9720" ? "" : ` --server ${server}`;
  context.stdout.write(`
${list ? `${formatTargets(list, paintFor(context))}\n` : ""}Picket is running. Ctrl-C stops it.
  The web page            ${server}/
  Series for Prometheus   ${server}/metrics
  Its state               ${dataDir}
  In another terminal     npx picket status${flag}    (also: why, incidents, uptime, top)

`);
}

/** `fetch` would keep 10 MB for as long as `picket up` runs. */
async function listTargets(server: string, signal: AbortSignal): Promise<TargetListJson | undefined> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(`${server}/api/v1/targets?limit=${MAX_ROWS}`, { agent: false, signal }, resolve).on("error", reject);
  });
  const body = await text(response);
  return response.statusCode === 200 ? JSON.parse(body) : undefined;
}
