import { type NodeDetailJson, type PodUsage, type SortKey, type StoppedPod, sortUsage } from "@picket/api";
import type { NodeEntry } from "@picket/bus/node-history";
import { HttpError, sendJson } from "@picket/service";
import { oomKillsOf } from "../causes/evidence.ts";
import { timeOf } from "../history/cluster.ts";
import { spanMsOf } from "../history/span.ts";
import { required, sortKeyOf } from "../json-routes.ts";
import { firstOf } from "../lists.ts";
import type { Platform, Sources } from "../platform.ts";
import type { ClusterProblems } from "../problems/cluster.ts";
import type { ClusterUsage } from "../resources/index.ts";

const HEAVIEST_SHOWN = 10;
const TIMELINE_SHOWN = 100;

/** Serves `/api/v1/node`, which joins what is known of a node now with what the recorder has stored of it. */
export function addNodeRoute({ service, clock }: Platform, { usage, problems, histories }: Sources): void {
  service.router.add("/api/v1/node", async (_, response, { searchParams: query }) => {
    const name = required(query, "name");
    const sortBy = sortKeyOf(query, "cpu");
    const fromMs = clock.nowMs() - spanMsOf(query, "30m");
    problems.requireLoaded();
    const parts = usage.select(query).map(([cluster, part]) => {
      return { cluster, part, present: describePresent(name, part, problems.parts.of(cluster), sortBy) };
    });
    // A node that is gone is known only by its past, which is looked for in the first cluster.
    const { cluster, part, present } = parts.find(({ present }) => present.isKnown) ?? (parts[0] as (typeof parts)[0]);
    const history = histories.of(cluster);
    const [entries, stored] = history.targets.checkpoint
      ? await Promise.all([history.nodes.entries(name), history.nodes.trend(name)])
      : [[], []];
    const recent = part.trends.of(name);
    if (!present.isKnown && entries.length + stored.length + recent.length === 0)
      throw new HttpError(404, "nothing is known of this node");
    const earlier = stored.filter(({ at }) => !recent[0] || at < recent[0].at);
    const trend = [...earlier, ...recent].filter(({ at }) => Date.parse(at) >= fromMs);
    const timeline = timelineOf([...entries, ...problems.parts.of(cluster).events.entriesOf(name)]);
    sendJson(response, 200, { cluster, ...present.detail, trend, timeline } satisfies NodeDetailJson);
  });
}

function describePresent(
  name: string,
  { store, directory }: ClusterUsage,
  cluster: ClusterProblems,
  sortBy: SortKey,
): { isKnown: boolean; detail: Omit<NodeDetailJson, "trend" | "timeline"> } {
  const { time, problems, events } = cluster.view(name);
  const usage = store.machine(name);
  const agent = cluster.agents.current().find(({ snapshot }) => snapshot.node === name);
  const conditions = agent?.liveness === "reporting" ? agent.snapshot.conditions : [];
  const running: PodUsage[] = [];
  const stopped: StoppedPod[] = [];
  for (const record of directory.podsOn(name)) {
    const measured = store.pod(record.namespace, record.name);
    const oomKills = oomKillsOf(record, measured, events);
    const { namespace, name: pod, uid, node, health } = record;
    if (measured) running.push({ ...measured, oomKills });
    else if (oomKills)
      stopped.push({ namespace, name: pod, uid, node, oomKills, waiting: health?.waiting ?? "not running" });
  }
  const pods = [...sortUsage(running, sortBy), ...stopped];
  if (sortBy === "oom") pods.sort((a, b) => (b.oomKills ?? -1) - (a.oomKills ?? -1));
  return {
    isKnown: Boolean(usage || agent || directory.node(name)?.uid || problems.length + events.length > 0),
    detail: {
      time,
      name,
      usage,
      pods: firstOf(pods, HEAVIEST_SHOWN),
      services: firstOf(sortUsage(store.servicesOn(name), sortBy), HEAVIEST_SHOWN),
      problems,
      healthy: conditions.flatMap(({ type, status }) => (status === "False" ? type : [])).sort(),
    },
  };
}

/** An event may be both stored and still in memory. */
function timelineOf(entries: readonly NodeEntry[]): NodeDetailJson["timeline"] {
  const distinct = [...new Map(entries.map((entry) => [entry.id, entry])).values()].sort((a, b) => b.atMs - a.atMs);
  return firstOf(distinct, TIMELINE_SHOWN, ({ atMs, warning, reason, message, count }) => {
    return { at: timeOf(atMs), warning, reason, message, count };
  });
}
