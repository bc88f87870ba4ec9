import type { Document } from "@picket/documents";
import { compilePattern } from "@picket/patterns";
import * as z from "zod";
import { compileLayout } from "../logs/go-time.ts";
import { lineParser } from "../logs/line-format.ts";
import type { LogInput, LogMonitorSpec } from "../logs/monitor.ts";
import { compileRule } from "../logs/rule-pattern.ts";
import { goObject, misspellings, monitorShape, ruleShape, undeclared } from "./monitor-file.ts";
import { type Decoded, decodeWith, duration, parsed, whole } from "./values.ts";

const DEFAULT_BUFFER_SIZE = 10;

const pluginShape = {
  source: z.string().optional(),
  timestamp: parsed((text) => compilePattern(text)).optional(),
  message: parsed((text) => compilePattern(text)).optional(),
  timestampFormat: parsed(compileLayout).optional(),
};

const logRuleShape = {
  ...ruleShape,
  pattern: parsed(compileRule),
  patternGeneratedMessageSuffix: z.string().default(""),
};

const shape = {
  ...monitorShape,
  plugin: z.enum(["kmsg", "journald", "filelog"]),
  pluginConfig: goObject(pluginShape).default({}),
  logPath: z.string().default(""),
  lookback: duration().default(0),
  delay: duration().default(0),
  skipList: z.array(z.string()).default([]),
  bufferSize: whole(0, 1000).default(0),
  rules: z.array(goObject(logRuleShape)).default([]),
};

/** A file that `--config.system-log-monitor` names. */
export function decodeLogMonitor(document: Document): Decoded<LogMonitorSpec> {
  const { value: file, diagnostics } = decodeWith(document, goObject(shape));
  diagnostics.push(...misspellings(document, [], shape), ...misspellings(document, ["pluginConfig"], pluginShape));
  if (!file) return { value: undefined, diagnostics };
  diagnostics.push(...undeclared(document, file, "warning"));
  for (const index of file.rules.keys()) diagnostics.push(...misspellings(document, ["rules", index], logRuleShape));

  const input = inputOf(file);
  if (Array.isArray(input)) {
    diagnostics.push(document.diagnose(input, `required by the ${file.plugin} plugin`));
    return { value: undefined, diagnostics };
  }
  const value: LogMonitorSpec = {
    origin: { source: file.source || file.plugin, metrics: file.metricsReporting },
    input,
    lookbackMs: file.lookback,
    delayMs: file.delay,
    bufferSize: file.bufferSize || DEFAULT_BUFFER_SIZE,
    conditions: file.conditions.map(({ clearAfter, ...spec }) => ({ ...spec, clearAfterMs: clearAfter })),
    rules: file.rules
      .filter((rule) => rule.type === "temporary" || file.conditions.some(({ type }) => type === rule.condition))
      .map(({ type, condition, reason, pattern, patternGeneratedMessageSuffix: suffix }) => {
        return { condition: type === "permanent" ? condition : undefined, reason, match: pattern, suffix };
      }),
  };
  return { value, diagnostics };
}

/** Or the path of the field that is missing. */
function inputOf(file: z.output<z.ZodObject<typeof shape>>): LogInput | string[] {
  const { source, timestamp, message, timestampFormat } = file.pluginConfig;
  if (file.plugin === "kmsg") return { kind: "kmsg" };
  if (file.plugin === "journald") {
    return source ? { kind: "journal", path: file.logPath, identifier: source } : ["pluginConfig", "source"];
  }
  if (!file.logPath) return ["logPath"];
  if (!timestamp) return ["pluginConfig", "timestamp"];
  if (!message) return ["pluginConfig", "message"];
  if (!timestampFormat) return ["pluginConfig", "timestampFormat"];
  return { kind: "file", path: file.logPath, parse: lineParser(timestamp, timestampFormat, message, file.skipList) };
}
