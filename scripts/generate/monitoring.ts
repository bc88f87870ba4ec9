import { type GeneratedFiles, readText } from "./files.ts";
import { DASHBOARDS, type Dashboard, type Panel } from "./panels.ts";

type GridPosition = Record<"x" | "y" | "w" | "h", number>;

const datasource = { type: "prometheus", uid: "${datasource}" };

/** The alert rules as a PrometheusRule, and the dashboards as Grafana's JSON. */
export function monitoringFiles(): GeneratedFiles {
  const files: GeneratedFiles = { "deploy/components/alerts/prometheus-rule.yaml": prometheusRule() };
  for (const [name, dashboard] of Object.entries(DASHBOARDS)) {
    files[`deploy/components/dashboards/picket-${name}.json`] =
      `${JSON.stringify(dashboardOf(name, dashboard), null, 2)}\n`;
  }
  return files;
}

function prometheusRule(): string {
  const groups = readText("deploy/components/alerts/rules.yaml").replace(/^#.*\n/, "");
  return `# Made from rules.yaml by \`npm run generate\`.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: picket
  namespace: picket
  labels: { release: kube-prometheus-stack }
spec:
${groups.replace(/^(?=.)/gm, "  ")}`;
}

/** Single numbers come first, four to a line. The other panels follow, two to a line. */
function layOut(panels: readonly Panel[], top: number): GridPosition[] {
  const stats = panels.filter(([kind]) => kind === "stat").length;
  return panels.map((_, index) => {
    const at = index - stats;
    if (at < 0) return { x: 6 * index, y: top, w: 6, h: 4 };
    return { x: 12 * (at % 2), y: top + (stats > 0 ? 4 : 0) + 8 * (at >> 1), w: 12, h: 8 };
  });
}

function panelsOf({ panels, row }: Dashboard): object[] {
  const positions = layOut(panels, 0);
  const all = panels.map((panel, index) => panelOf(panel, positions[index]));
  if (row) {
    const bottom = Math.max(...positions.map(({ y, h }) => y + h));
    const below = layOut(row.panels, bottom + 1);
    all.push({
      type: "row",
      title: row.title,
      gridPos: { x: 0, y: bottom, w: 24, h: 1 },
      collapsed: false,
      panels: [],
    });
    all.push(...row.panels.map((panel, index) => panelOf(panel, below[index])));
  }
  return all.map((panel, index) => ({ id: index + 1, ...panel }));
}

function panelOf([type, title, unit, ...queries]: Panel, gridPos: GridPosition | undefined): object {
  const form = { ...(type !== "timeseries" && { instant: true }), ...(type === "table" && { format: "table" }) };
  return {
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

function dashboardOf(name: string, dashboard: Dashboard): object {
  const { title, variables } = dashboard;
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
    panels: panelsOf(dashboard),
  };
}
