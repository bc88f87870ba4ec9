import { cleanUp } from "@picket/testkit";
import { onNode } from "@picket/testkit/cluster";

export const FAULT_FILE = "/var/log/upgrade-fault";
const LOG = "/var/log/upgrade.log";

const plugin = {
  plugin: "custom",
  source: "upgrade-plugin",
  pluginConfig: { invoke_interval: "2s", timeout: "2s" },
  conditions: [{ type: "DiskFault", reason: "NoFault", message: "fine" }],
  rules: [
    {
      type: "permanent",
      condition: "DiskFault",
      reason: "Fault",
      path: "/bin/sh",
      args: ["-c", `test ! -e /host${FAULT_FILE}`],
    },
  ],
};
// With a lookback of a second, only the agent's own state knows of earlier lines.
const logMonitor = {
  plugin: "filelog",
  source: "upgrade-log",
  logPath: LOG,
  lookback: "1s",
  pluginConfig: { timestamp: "^\\S+", message: " (.*)", timestampFormat: "2006-01-02T15:04:05Z07:00" },
  conditions: [{ type: "DriverStuck", reason: "NotStuck", message: "fine" }],
  rules: [
    { type: "temporary", reason: "Hiccup", pattern: "hiccup \\d+" },
    { type: "permanent", condition: "DriverStuck", reason: "Stuck", pattern: "stuck" },
  ],
};
// With NoSchedule, the three new servers of `ha` would have only two nodes.
const rules = {
  npc: {
    enable: true,
    customConditionToTaint: [{ enable: true, condition: { type: "DiskFault" }, taint: { effect: "PreferNoSchedule" } }],
  },
};
const agentPatch = `
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: picket-node-agent, namespace: picket}
spec:
  template:
    spec:
      containers:
        - name: picket
          env:
            - {name: PICKET_CONFIG_CUSTOM_PLUGIN_MONITOR, value: /etc/picket/monitors/plugin.json}
            - {name: PICKET_CONFIG_SYSTEM_LOG_MONITOR, value: /etc/picket/monitors/log.json}
          volumeMounts: [{name: monitors, mountPath: /etc/picket/monitors}]
      volumes: [{name: monitors, configMap: {name: monitors}}]
`;

/** What a user has added to an overlay, so that a test can make a node sick. The same goes on both releases. */
export const USERS_SETTINGS = {
  components: ["taints"],
  files: {
    "plugin.json": JSON.stringify(plugin),
    "log.json": JSON.stringify(logMonitor),
    "rules.yaml": JSON.stringify(rules),
  },
  configMapGenerator: [
    { name: "monitors", namespace: "picket", files: ["plugin.json", "log.json"] },
    { name: "picket-taint-rules", namespace: "picket", behavior: "replace", files: ["rules.yaml"] },
  ],
  patches: [{ patch: agentPatch }],
};

/** The files that those monitors watch on a node. */
export async function monitoredFiles(node) {
  await onNode(node, "touch", LOG);
  cleanUp(() => onNode(node, "rm", "-f", LOG, FAULT_FILE));
  const log = (text) => onNode(node, "sh", "-c", `echo "$1" >>${LOG}`, "sh", `${new Date().toISOString()} ${text}`);
  const hiccups = [];
  return {
    log,
    hiccups,
    async hiccup() {
      const text = `hiccup ${hiccups.length}`;
      await log(text);
      hiccups.push(text);
    },
    fallSick: () => onNode(node, "touch", FAULT_FILE),
    recover: () => onNode(node, "rm", FAULT_FILE),
  };
}
