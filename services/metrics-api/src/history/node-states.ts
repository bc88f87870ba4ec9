import type { NodeStateJson, NodeStatesJson } from "@picket/api";
import { type NodeState, readNodeStates } from "@picket/bus/node-history";
import { HttpError } from "@picket/service";
import { describeError } from "@picket/service/errors";
import type { PerCluster } from "../clusters/per-cluster.ts";
import { type ClusterHistory, timeOf } from "./cluster.ts";
import { spanMsOf } from "./span.ts";

const READ_WITHIN_MS = 12_000;

interface Wanted {
  readonly labels: ReadonlySet<string>;
  readonly conditions: ReadonlySet<string>;
}

/** The body of `/api/v1/node-states`. A state that changes nothing of what was asked for is left out. */
export async function listNodeStates(
  histories: PerCluster<ClusterHistory>,
  query: URLSearchParams,
): Promise<NodeStatesJson> {
  const history = histories.select(query)[0]?.[1] ?? histories.own;
  history.requireRead();
  const nowMs = history.clock.nowMs();
  const askedFromMs = nowMs - spanMsOf(query, "7d");
  const listed = (name: string): Set<string> => new Set(query.get(name)?.split(","));
  const wanted = { labels: listed("labels"), conditions: listed("conditions") };

  const earlier = new Map<string, NodeStateJson>();
  const within: NodeStateJson[] = [];
  const gaps: [startMs: number, endMs: number][] = [];
  const lastTexts = new Map<string, string>();
  let firstMs = Number.POSITIVE_INFINITY;
  const onState = (state: NodeState): void => {
    const { node, atMs, gapSinceMs } = state;
    firstMs = Math.min(firstMs, atMs);
    const lastGap = gaps.at(-1);
    if (lastGap && lastGap[1] === gapSinceMs) lastGap[1] = atMs;
    else if (gapSinceMs > 0 && atMs > askedFromMs) gaps.push([gapSinceMs, atMs]);
    const fields = fieldsOf(state, wanted);
    const text = JSON.stringify(fields);
    if (!node || lastTexts.get(node) === text) return;
    lastTexts.set(node, text);
    const json = { at: timeOf(atMs), ...fields };
    if (atMs >= askedFromMs) within.push(json);
    else if (state.isGone) earlier.delete(node);
    else earlier.set(node, json);
  };
  await readNodeStates(history.bus, onState, AbortSignal.timeout(READ_WITHIN_MS)).catch((error: unknown) => {
    throw new HttpError(503, `the nodes' history cannot be read from NATS: ${describeError(error)}`);
  });
  if (firstMs > nowMs) return { time: timeOf(nowMs), gaps: [], states: [] };
  if (!history.isRecording) gaps.push([history.targets.checkpoint?.throughMs ?? firstMs, nowMs]);
  return {
    time: timeOf(nowMs),
    from: timeOf(Math.max(askedFromMs, firstMs)),
    gaps: gaps.map(([startMs, endMs]) => ({ start: timeOf(startMs), end: timeOf(endMs) })),
    // What a stand-in gathered is added after what came before and since, so the stream is not always in order.
    states: [...earlier.values(), ...within].sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
  };
}

function fieldsOf(state: NodeState, wanted: Wanted): Omit<NodeStateJson, "at"> {
  const lists = { True: state.trueConditions, False: state.falseConditions, Unknown: state.unknownConditions };
  const conditions = Object.entries(lists).flatMap(([status, types]) =>
    types.filter((type) => wanted.conditions.has(type)).map((type) => [type, status]),
  );
  return {
    node: state.node,
    gone: state.isGone || undefined,
    leaving: state.isLeaving || undefined,
    labels: Object.fromEntries(Object.entries(state.labels).filter(([key]) => wanted.labels.has(key))),
    conditions: Object.fromEntries(conditions),
  };
}
