/** An expression, and perhaps its legend. */
type Query = string[];
export type Panel = [type: "stat" | "table" | "timeseries", title: string, unit: string, ...queries: Query[]];

export interface Dashboard {
  readonly title: string;
  /** The labels that the viewer can filter by, each with the series whose values are offered. */
  readonly variables: Record<string, string>;
  readonly panels: Panel[];
  /** More panels, under a heading of their own. */
  readonly row?: { readonly title: string; readonly panels: Panel[] };
}

const TARGET = 'job=~"$job",instance=~"$instance"';
const ROOT_CGROUP = 'id="/",node=~"$node"';
const CONTAINER = 'container!="",node=~"$node"';
const rate = (series: string): string => `rate(${series}[$__rate_interval])`;
const byPod = (series: string): string => `sum by (namespace, pod) (${series})`;
const POD = "{{namespace}}/{{pod}}";
const ZONES = "{{from_zone}} to {{to_zone}}";
const shareDown = (of: string, by: string, filter = ""): string =>
  `max by (${by}) (picket_mesh_${of}_links_down${filter} / picket_mesh_${of}_links)`;
const PROBE = "{{namespace}}/{{probe}}";

export const DASHBOARDS: Record<string, Dashboard> = {
  targets: {
    title: "Picket: targets",
    variables: { job: "probe_success", instance: 'probe_success{job=~"$job"}' },
    panels: [
      ["stat", "Failing", "none", [`count(probe_success{${TARGET}}) - sum(probe_success{${TARGET}})`]],
      [
        "stat",
        "Not measured, of all Probes",
        "none",
        ['sum(min by (cluster, state) (picket_targets{state=~"stale|error"}))'],
      ],
      [
        "stat",
        "Runs that passed in this range",
        "percentunit",
        [`avg(avg_over_time(probe_success{${TARGET}}[$__range]))`],
      ],
      ["stat", "The next certificate expires in", "s", [`min(probe_ssl_earliest_cert_expiry{${TARGET}}) - time()`]],
      ["table", "Failing now", "none", [`max by (job, instance, location, reason) (probe_failure_info{${TARGET}})`]],
      ["timeseries", "Failing, by reason", "none", [`count by (reason) (probe_failure_info{${TARGET}})`, "{{reason}}"]],
      ["timeseries", "The slowest", "s", [`topk(10, probe_duration_seconds{${TARGET}})`, "{{instance}} {{location}}"]],
      [
        "timeseries",
        "HTTP phases, on average",
        "s",
        [`avg by (phase) (probe_http_duration_seconds{${TARGET}})`, "{{phase}}"],
      ],
      [
        "timeseries",
        "Failed runs by Probe, those between scrapes too",
        "ops",
        [`topk(10, max by (namespace, probe) (${rate("picket_probe_failures_total")}))`, PROBE],
      ],
      [
        "table",
        "Certificates, by time left",
        "s",
        [`bottomk(20, min by (job, instance) (probe_ssl_earliest_cert_expiry{${TARGET}}) - time())`],
      ],
    ],
  },
  nodes: {
    title: "Picket: nodes",
    variables: { node: "picket_problem_agent_up" },
    panels: [
      ["stat", "Nodes with a problem", "none", ['sum(max by (cluster, node) (problem_gauge{node=~"$node"}))']],
      ["stat", "Silent agents", "none", ['sum(1 - max by (cluster, node) (picket_problem_agent_up{node=~"$node"}))']],
      ["stat", "Tainted nodes", "none", ['sum(picket_taint_nodes{state="tainted"})']],
      ["stat", "Waiting for the cap", "none", ['sum(picket_taint_nodes{state="waiting"})']],
      ["table", "Problems now", "none", ['max by (node, type, reason) (problem_gauge{node=~"$node"}) == 1']],
      ["timeseries", "Drains", "none", ["sum by (state) (picket_drain_nodes)", "{{state}}"]],
      [
        "timeseries",
        "Occurrences",
        "none",
        [
          'topk(10, max by (node, reason) (increase(problem_counter{node=~"$node"}[$__rate_interval])))',
          "{{node}} {{reason}}",
        ],
      ],
      [
        "timeseries",
        "CPU",
        "none",
        [`topk(10, max by (node) (${rate(`container_cpu_usage_seconds_total{${ROOT_CGROUP}}`)}))`, "{{node}}"],
      ],
      [
        "timeseries",
        "Working set",
        "bytes",
        [`topk(10, max by (node) (container_memory_working_set_bytes{${ROOT_CGROUP}}))`, "{{node}}"],
      ],
      [
        "timeseries",
        "Pressure",
        "percentunit",
        ...["cpu", "memory", "io"].map((resource) => [
          `topk(5, max by (node) (${rate(`container_pressure_${resource}_waiting_seconds_total{${ROOT_CGROUP}}`)}))`,
          `{{node}} ${resource}`,
        ]),
      ],
      [
        "timeseries",
        "The most throttled pods",
        "percentunit",
        [
          `topk(10, ${byPod(rate(`container_cpu_cfs_throttled_periods_total{${CONTAINER}}`))} / ${byPod(rate(`container_cpu_cfs_periods_total{${CONTAINER}}`))})`,
          POD,
        ],
      ],
    ],
    row: {
      title: "The network between nodes",
      panels: [
        ["table", "What the mesh finds broken", "none", ["max by (kind, scope, name, reason) (picket_mesh_verdict)"]],
        [
          "timeseries",
          "Links down between zones",
          "percentunit",
          [shareDown("zone", "from_zone, to_zone, path"), `${ZONES} {{path}}`],
        ],
        [
          "timeseries",
          "Round trip between zones",
          "s",
          ["max by (from_zone, to_zone) (picket_mesh_zone_round_trip_seconds)", ZONES],
        ],
        [
          "timeseries",
          "Links down to a node",
          "percentunit",
          [`topk(10, ${shareDown("node", "node, path", '{node=~"$node"}')})`, "{{node}} {{path}}"],
        ],
      ],
    },
  },
  itself: {
    title: "Picket: itself",
    variables: {},
    panels: [
      ["stat", "Processes cut off from NATS", "none", ["sum(1 - picket_bus_connected)"]],
      ["stat", "Probers", "none", ["count(picket_prober_in_flight)"]],
      ["stat", "Schedulers, one for each location", "none", ["sum(picket_scheduler_leader)"]],
      ["stat", "Measured nodes", "none", ["max(picket_measured_nodes)"]],
      [
        "table",
        "What Picket is not doing",
        "none",
        ["max by (cluster, kind, namespace, name, reason, detail) (picket_fault)"],
      ],
      ["timeseries", "Targets", "none", ["sum by (state) (max by (cluster, state) (picket_targets))", "{{state}}"]],
      [
        "timeseries",
        "Probes",
        "ops",
        [`sum by (verdict) (${rate("picket_prober_jobs_total")})`, "{{verdict}}"],
        [`sum(${rate("picket_scheduler_jobs_total")})`, "scheduled"],
      ],
      [
        "timeseries",
        "Lateness",
        "s",
        ...[0.5, 0.99].map((share) => [
          `histogram_quantile(${share}, sum by (le) (${rate("picket_prober_lateness_seconds_bucket")}))`,
          `p${share * 100}`,
        ]),
      ],
      ["timeseries", "In flight", "none", ["picket_prober_in_flight", "{{instance}}"]],
      [
        "timeseries",
        "CPU",
        "none",
        [
          `sum by (service) (${rate("process_cpu_seconds_total")} * on (job, instance) group_left (service) max by (job, instance, service) (picket_build_info))`,
          "{{service}}",
        ],
      ],
      [
        "timeseries",
        "Memory of the largest process",
        "bytes",
        [
          "max by (service) (process_resident_memory_bytes * on (job, instance) group_left (service) max by (job, instance, service) (picket_build_info))",
          "{{service}}",
        ],
      ],
    ],
  },
};
