// Usage: node deploy/generate/main.mjs [--check]
// Writes the PrometheusRule and Grafana's JSON, or with --check, fails if they are out of date.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { DASHBOARDS } from "./dashboards.mjs";

const datasource = { type: "prometheus", uid: "${datasource}" };
const pathOf = (name) => new URL(`../components/${name}`, import.meta.url);

function prometheusRule() {
  const groups = readFileSync(pathOf("alerts/rules.yaml"), "utf8").replace(/^#.*\n/, "");
  return `# Made from rules.yaml by \`npm run generate\`.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: { name: picket, namespace: picket }
spec:
${groups.replace(/^(?=.)/gm, "  ")}`;
}

/** Numbers come four to a row, and the rest two. */
function panelOf([type, title, unit, ...queries], index, panels) {
  const stats = panels.filter(([kind]) => kind === "stat").length;
  const at = index - stats;
  const gridPos = at < 0 ? { x: 6 * index, y: 0, w: 6, h: 4 } : { x: 12 * (at % 2), y: 4 + 8 * (at >> 1), w: 12, h: 8 };
  const form = { ...(type !== "timeseries" && { instant: true }), ...(type === "table" && { format: "table" }) };
  return {
    id: index + 1,
    type,
    title,
    gridPos,
    datasource,
    fieldConfig: { defaults: { unit, color: { mode: "palette-classic" } }, overrides: [] },
    targets: queries.map(([expr, legendFormat], n) => ({
      refId: "ABCDEF"[n],
      datasource,
      expr,
      legendFormat,
      ...form,
    })),
  };
}

function dashboardOf(name, { title, variables, panels }) {
  const choices = Object.entries(variables).map(([label, series]) => ({
    name: label,
    type: "query",
    datasource,
    query: `label_values(${series}, ${label})`,
    refresh: 2,
    multi: true,
    includeAll: true,
    allValue: ".*",
    current: { text: "All", value: "$__all" },
  }));
  return {
    uid: `picket-${name}`,
    title,
    tags: ["picket"],
    schemaVersion: 39,
    time: { from: "now-1h", to: "now" },
    refresh: "30s",
    templating: { list: [{ name: "datasource", type: "datasource", query: "prometheus" }, ...choices] },
    panels: panels.map(panelOf),
  };
}

const files = [
  ["alerts/prometheus-rule.yaml", prometheusRule()],
  ...Object.entries(DASHBOARDS).map(([name, one]) => [
    `dashboards/picket-${name}.json`,
    `${JSON.stringify(dashboardOf(name, one), null, 2)}\n`,
  ]),
];
for (const [name, text] of files) {
  if (!process.argv.includes("--check")) writeFileSync(pathOf(name), text);
  else if (!existsSync(pathOf(name)) || readFileSync(pathOf(name), "utf8") !== text) {
    console.error(`deploy/components/${name} is out of date; run "npm run generate"`);
    process.exitCode = 1;
  }
}
