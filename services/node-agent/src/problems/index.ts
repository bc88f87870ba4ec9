import type { Agent, ProblemContext } from "../agent.ts";
import type { CountOomKill } from "../resources/index.ts";
import type { Sightings } from "./baseline.ts";
import { type ConfigFiles, loadConfig } from "./config/load.ts";
import { addLogMonitors } from "./logs/index.ts";
import { type AgentSettings, settingsOf } from "./node-check.ts";
import { NODE_CHECKS } from "./node-checks/index.ts";
import { poll } from "./poll.ts";
import { ProblemReporter } from "./reporter.ts";
import { serveProblems } from "./routes.ts";
import { SourceTracker } from "./sources.ts";
import { type SavedState, StateFile } from "./state.ts";
import { declareUnusable } from "./unusable.ts";

export interface ProblemOptions extends ConfigFiles {
  /** Without it, nothing survives a restart. */
  readonly dataDir?: string;
}

/** Starts everything that finds problems, and reports what it finds. */
export async function addProblems(agent: Agent, options: ProblemOptions, countOomKill: CountOomKill): Promise<void> {
  const { service, host, names } = agent;
  const { settings, logMonitors, pluginMonitors, unusable } = await loadConfig(options, service.log);
  const plugins = pluginMonitors.length > 0 ? await import("./plugins/monitor.ts") : undefined;
  const file = options.dataDir === undefined ? undefined : new StateFile(options.dataDir, host.diskQueue, service.log);
  const bootId = host.bootId();
  const saved = await file?.load();
  const reporter = new ProblemReporter(agent, bootId, file, saved);
  const context = { ...agent, problems: reporter.problems, sources: new SourceTracker(service) };

  // The first to declare a condition gives its healthy wording, so the user's monitors come first.
  const reportUnusable = declareUnusable(reporter.problems, unusable, saved?.conditions ?? []);
  for (const monitor of pluginMonitors) plugins?.addPluginMonitor(context, monitor);
  const earlier = { monitors: saved?.monitors ?? {}, sameBoot: saved?.bootId === bootId };
  const monitorStates = addLogMonitors(context, settings, logMonitors, earlier, countOomKill);
  const replaced = [
    ...[...logMonitors, ...pluginMonitors].flatMap(({ conditions }) => conditions.map(({ type }) => type)),
    ...pluginMonitors.flatMap(({ rules }) => rules.flatMap(({ condition, reason }) => (condition ? [] : reason))),
  ];
  const sightings = addPolledChecks(context, settings, new Set(replaced), earlier.sameBoot ? saved?.sightings : {});
  reportUnusable();

  serveProblems(service, reporter.problems);
  // An unusable monitor's saved state is kept, so that it goes on from there once its file is mended.
  const dormant = unusable.length > 0 && earlier.sameBoot ? earlier.monitors : {};
  reporter.start(() => ({ monitors: { ...dormant, ...monitorStates() }, sightings: sightings() }));
  // An OOM event that waits for a name must reach the reporter before that stops.
  service.defer(() => names.settle());
}

/**
 * Starts the polled node checks that are on, apart from those that a monitor file has `replaced`. The result gives
 * their sightings for saving.
 */
function addPolledChecks(
  context: ProblemContext,
  settings: AgentSettings,
  replaced: ReadonlySet<string>,
  saved: SavedState["sightings"],
): () => SavedState["sightings"] {
  const { host, sources, service } = context;
  const byCheck = new Map<string, Sightings>();
  for (const check of NODE_CHECKS) {
    const { name, healthy } = check;
    const own = settingsOf(check, settings);
    if (!check.poll || !own.enable) continue;
    if (replaced.has(name)) {
      service.log.info({ check: name }, "a monitor file takes the place of a built-in check");
      continue;
    }
    const sightings = new Map(Object.entries(saved?.[name] ?? {}));
    byCheck.set(name, sightings);
    poll(context, {
      origin: { source: "node-agent", metrics: true },
      condition: healthy && { type: name, ...healthy },
      reasons: check.poll.reasons,
      intervalMs: own.intervalMs,
      failures: check.poll.countsFailures ? 1 : own.failures,
      look: check.poll.createLook(host, own, settings, sightings),
      health: sources.add(name, host.live),
    });
  }
  return () => {
    const inUse = [...byCheck].filter(([, sightings]) => sightings.size > 0);
    return Object.fromEntries(inUse.map(([name, sightings]) => [name, Object.fromEntries(sightings)]));
  };
}
