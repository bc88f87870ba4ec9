import type { Diagnostic, Document } from "@picket/documents";
import { decodeLogMonitor } from "./problems/config/log-monitor.ts";
import { pluginOf } from "./problems/config/monitor-file.ts";
import { decodePluginMonitor } from "./problems/config/plugin-monitor.ts";
import { decodeSettings, isSettingsFile } from "./problems/config/settings-file.ts";

/** For `picket check`: the agent's own settings, and node-problem-detector's monitor files. */
export function checkDocument(document: Document): Diagnostic[] | undefined {
  const plugin = pluginOf(document);
  if (plugin === "custom") return decodePluginMonitor(document).diagnostics;
  if (plugin !== undefined) return decodeLogMonitor(document).diagnostics;
  return isSettingsFile(document) ? decodeSettings(document).diagnostics : undefined;
}
