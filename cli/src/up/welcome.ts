import type { TargetListJson } from "@picket/metrics-api/targets";
import { pause } from "@picket/tasks";
import { formatTargets } from "../commands/status.ts";

const FIRST_RESULTS_MS = 15_000;
const MAX_ROWS = 20;

/** Says where to look, and shows the first results once they are in. */
export async function welcome(
  address: string,
  hasProbes: boolean,
  out: NodeJS.WriteStream,
  signal: AbortSignal,
): Promise<void> {
  const server = `http://${address.replace(/^(?:\[::\]|0\.0\.0\.0):/, "127.0.0.1:")}`;
  const deadlineMs = performance.now() + FIRST_RESULTS_MS;
  let list: TargetListJson | undefined;
  while (
    hasProbes &&
    !signal.aborted &&
    performance.now() < deadlineMs &&
    !(list?.total && list.counts.pending === 0)
  ) {
    await pause(200, signal);
    list = await fetch(`${server}/api/v1/targets?limit=${MAX_ROWS}`, { signal })
      .then((response) => (response.ok ? (response.json() as Promise<TargetListJson>) : undefined))
      .catch(() => undefined);
  }
  if (signal.aborted) return;
  const flag = server === "http://127.0.0.1:9720" ? "" : ` --server ${server}`;
  out.write(`
${list ? `${formatTargets(list)}\n` : ""}Picket is running. Ctrl-C stops it.
  Series for Prometheus   ${server}/metrics
  Targets as JSON         ${server}/api/v1/targets
  In another terminal     npx picket status${flag}    (also: top nodes, problems)

`);
}
