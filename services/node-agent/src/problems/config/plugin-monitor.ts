import { type Document, fields } from "@picket/documents";
import { formatDuration } from "@picket/durations";
import * as z from "zod";
import type { PluginMonitorSpec, PluginRule } from "../plugins/monitor.ts";
import { programOf } from "./companions.ts";
import { goObject, misspellings, monitorShape, ruleShape, undeclared } from "./monitor-file.ts";
import { type Decoded, decodeWith, period, whole } from "./values.ts";

const pluginShape = {
  invoke_interval: period(1).default(30_000),
  timeout: period(1).default(5000),
  max_output_length: whole(0, 2 ** 31).default(80),
  concurrency: whole(1, 1000).default(3),
  enable_message_change_based_condition_update: fields.boolean().default(false),
  // Always so here: no condition is called healthy before its rule has run.
  skip_initial_status: fields.boolean().default(false),
  failures: whole(1, 1000).default(1),
};

const pluginRuleShape = {
  ...ruleShape,
  path: z.string().min(1, "must not be empty"),
  args: z.array(z.string()).default([]),
  timeout: period(1).optional(),
  invoke_interval: period(1).optional(),
};

const shape = {
  ...monitorShape,
  plugin: z.literal("custom"),
  pluginConfig: goObject(pluginShape).prefault({}),
  rules: z.array(goObject(pluginRuleShape)).default([]),
};

/** A file that `--config.custom-plugin-monitor` names. */
export function decodePluginMonitor(document: Document): Decoded<PluginMonitorSpec> {
  const { value: file, diagnostics } = decodeWith(document, goObject(shape));
  diagnostics.push(...misspellings(document, [], shape), ...misspellings(document, ["pluginConfig"], pluginShape));
  if (!file) return { value: undefined, diagnostics };
  diagnostics.push(...undeclared(document, file, "error"));

  const common = file.pluginConfig;
  const rules = file.rules.flatMap((rule, index): PluginRule | [] => {
    const at = (field: string): PropertyKey[] => ["rules", index, field];
    diagnostics.push(...misspellings(document, ["rules", index], pluginRuleShape));
    const { reason, timeout: timeoutMs = common.timeout, invoke_interval: intervalMs = common.invoke_interval } = rule;
    if (timeoutMs > common.timeout) {
      const message = `must not be longer than pluginConfig.timeout, ${formatDuration(common.timeout)}`;
      diagnostics.push(document.diagnose(at("timeout"), message));
    }
    try {
      const warn = (message: string): number => diagnostics.push(document.diagnose(at("args"), message, "warning"));
      const program = programOf(rule.path, rule.args, warn);
      const condition = file.conditions.find(({ type }) => rule.type === "permanent" && type === rule.condition);
      return { condition, reason, program, timeoutMs, intervalMs };
    } catch (error) {
      diagnostics.push(document.diagnose(at("args"), (error as Error).message));
      return [];
    }
  });
  if (diagnostics.some(({ severity }) => severity === "error")) return { value: undefined, diagnostics };
  const value: PluginMonitorSpec = {
    origin: { source: file.source || file.plugin, metrics: file.metricsReporting },
    conditions: file.conditions,
    rules,
    concurrency: common.concurrency,
    maxOutputBytes: common.max_output_length,
    followsMessage: common.enable_message_change_based_condition_update,
    failures: common.failures,
  };
  return { value, diagnostics };
}
