import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, writeTemp } from "@picket/testkit";
import { promtool } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { parse } from "yaml";

const FILE = join(ROOT, "deploy/components/alerts/rules.yaml");
const rules = parse(readFileSync(FILE, "utf8")).groups.flatMap((group) => group.rules);
const DAY = 86_400;
const steady = (value) => `${value}+0x60`;
const spread = (instance, failing, quorum) => ({
  [`probe_success{instance="${instance}",location="eu"}`]: steady(0),
  [`picket_probe_locations{instance="${instance}"}`]: steady(3),
  [`picket_probe_locations_failing{instance="${instance}"}`]: steady(failing),
  ...(quorum !== undefined && { [`picket_probe_quorum_success{instance="${instance}"}`]: steady(quorum) }),
});
const targets = {
  'probe_success{instance="well"}': steady(1),
  'probe_success{instance="http://a:80/"}': steady(0),
  "probe_success{instance=\"a';reboot;'\"}": steady(0),
  'probe_success{instance="blip"}': "1+0x38 0 0",
  'probe_success{instance="alone",location="own-label"}': steady(0),
  'probe_failure_info{instance="alone",location="own-label",reason="refused"}': "1+0x38 stale",
  'probe_failure_info{instance="alone",location="own-label",reason="timeout_connect"}': "_x39 1 1",
  'probe_failure_info{instance="alone",job="another",reason="body"}': steady(1),
  'probe_success{instance="no-token"}': steady(0),
  'picket_probe_misconfigured{instance="no-token"}': steady(1),
  'probe_success{instance="planned"}': steady(0),
  'picket_probe_maintenance{instance="planned"}': steady(1),
  // What a new metrics-api makes of an outage, since it has not seen the target pass.
  'probe_success{instance="paged"}': steady(0),
  'picket_probe_misconfigured{instance="paged"}': "_x20 1+0x40",
  ...spread("most", 2, 0),
  'probe_failure_info{instance="most",location="eu",reason="status"}': steady(1),
  'probe_failure_info{instance="most",location="us",reason="refused"}': steady(1),
  ...spread("one-with-no-token", 1, 1),
  'picket_probe_misconfigured{instance="one-with-no-token",location="eu"}': steady(1),
  ...spread("one", 1, 1),
  ...spread("undecided", 1, undefined),
};

const verdicts = {
  'picket_mesh_verdict{scope="node",name="a",node="a",kind="mtu",reason="Unreachable",pod="replica-1"}': steady(1),
  'picket_mesh_verdict{scope="node",name="a",node="a",kind="mtu",reason="Unreachable",pod="replica-2"}': steady(1),
  'picket_mesh_verdict{scope="zone",name="eu-b",kind="zone",reason="ZoneCutOff"}': steady(1),
  'picket_mesh_verdict{scope="server",name="dns-1",kind="dns",reason="ServerUnreachable"}': steady(1),
};

const faults = {
  'picket_fault{kind="Probe",namespace="shop",name="web",reason="invalid_probe",detail="old",pod="a"}': "1+0x38 stale",
  'picket_fault{kind="Probe",namespace="shop",name="web",reason="invalid_probe",detail="new",pod="a"}': "_x39 1 1",
  'picket_fault{kind="Probe",namespace="shop",name="web",reason="invalid_probe",detail="new",pod="b"}': "_x39 1 1",
  'picket_fault{kind="File",name="a \\"b\\".yaml",reason="invalid_file",detail="line 3"}': steady(1),
  'picket_fault{cluster="eu",kind="Module",name="api",reason="invalid_module",detail="no token"}': steady(1),
  'picket_fault{cluster="eu",kind="ModulesFile",name="default",reason="invalid_modules",detail="bad"}': steady(1),
  'picket_fault{cluster="eu",kind="TaintRules",name="rules.yaml",reason="invalid_rules",detail="no npc"}': steady(1),
  'picket_fault{cluster="eu",kind="APIGroup",name="metrics.k8s.io",reason="blocked",detail="taken"}': steady(1),
  'picket_fault{kind="Service",name="operator",reason="silent",detail="since noon"}': steady(1),
  'picket_fault{kind="Drain",reason="breaker_tripped",detail="4 of 6"}': steady(1),
  'picket_fault{kind="Drain",name="n1",reason="hand_off_failed",detail="no power"}': steady(1),
  'picket_fault{kind="Location",name="default",reason="no_result",detail="no prober"}': steady(1),
  'picket_fault{kind="NodeAgent",reason="silent",detail="n1"}': steady(1),
  'picket_fault{cluster="eu",kind="Bus",name="prober",reason="disk_full",detail="no room"}': steady(1),
  'picket_fault{cluster="us",kind="Bus",name="bootstrap",reason="replica_offline",detail="n2"}': steady(1),
  'picket_bus_troubles{job="prober",reason="disk_full"}': steady(1),
  'picket_taint_config_valid{job="controller"}': steady(0),
  'picket_api_group_blocked{group="metrics.k8s.io"}': steady(1),
};

/** For each alert: series at steps of a minute, and the labels, summary and causes of all that fires at the 40th. */
const CASES = {
  PicketTargetDown: [
    targets,
    [{ severity: "critical", instance: "alone", location: "own-label" }, "alone is down: timeout_connect"],
    [{ severity: "critical", instance: "http://a:80/" }, "http://a:80/ is down"],
    [{ severity: "critical", instance: "a';reboot;'" }, "a';reboot;' is down"],
    [{ severity: "critical", instance: "most" }, "most is down: refused, status"],
    [{ severity: "critical", instance: "paged" }, "paged is down"],
  ],
  PicketTargetPartlyDown: [
    targets,
    [{ severity: "warning", instance: "one" }, "one fails from 1 of its locations, which is no quorum"],
    [{ severity: "warning", instance: "undecided" }, "undecided fails from 1 of its locations, which is no quorum"],
  ],
  PicketErrorBudgetBurn: [
    {
      'picket_probe_error_budget_burn{instance="calm"}': steady(0),
      'picket_probe_error_budget_burn{instance="slow"}': steady(1),
      'picket_probe_error_budget_burn{instance="fast",location="a"}': steady(2),
      'picket_probe_error_budget_burn{instance="fast",location="b"}': steady(1),
      'picket_probe_error_budget_burn{instance="down"}': steady(2),
      'probe_success{instance="down"}': steady(0),
    },
    [{ severity: "critical", instance: "fast" }, "fast is spending its error budget fast"],
    [{ severity: "warning", instance: "slow" }, "slow is spending its error budget steadily"],
  ],
  PicketCertificateExpiring: [
    {
      'probe_ssl_earliest_cert_expiry{instance="far"}': steady(15 * DAY),
      'probe_ssl_earliest_cert_expiry{instance="soon",location="a"}': steady(10 * DAY + 2400),
      'probe_ssl_earliest_cert_expiry{instance="soon",location="b"}': steady(11 * DAY),
      'probe_ssl_earliest_cert_expiry{instance="past"}': steady(1),
    },
    [{ severity: "warning", instance: "soon" }, "A certificate of soon expires in 10d 0h 0m 0s"],
    [{ severity: "critical", instance: "past" }, "A certificate of past has expired, or will within three days"],
  ],
  PicketNodeNetworkBroken: [
    verdicts,
    [{ severity: "warning", node: "a", kind: "mtu", reason: "Unreachable" }, "The mesh blames a (mtu: Unreachable)"],
  ],
  PicketNetworkBroken: [
    verdicts,
    [
      { severity: "critical", scope: "zone", name: "eu-b", kind: "zone", reason: "ZoneCutOff" },
      "The network is broken at eu-b (zone: ZoneCutOff)",
    ],
    [
      { severity: "warning", scope: "server", name: "dns-1", kind: "dns", reason: "ServerUnreachable" },
      "The network is broken at dns-1 (dns: ServerUnreachable)",
    ],
  ],
  PicketNodeProblem: [
    {
      'problem_gauge{node="a",type="DiskProblem",reason="Full",pod="replica-1"}': steady(1),
      'problem_gauge{node="a",type="DiskProblem",reason="Full",pod="replica-2"}': steady(1),
      'problem_gauge{node="b",type="DiskProblem",reason="Full"}': steady(0),
    },
    [{ severity: "warning", node: "a", type: "DiskProblem", reason: "Full" }, "a has DiskProblem (Full)"],
  ],
  PicketTaintCapReached: [
    { 'picket_taint_nodes{state="waiting"}': steady(2), 'picket_taint_nodes{state="tainted",cluster="b"}': steady(1) },
    [{ severity: "critical" }, "Sick nodes that take new pods because the cap on taints is reached: 2"],
  ],
  PicketDrainBlocked: [
    { 'picket_drain_nodes{state="blocked"}': steady(1), 'picket_drain_nodes{state="draining",cluster="b"}': steady(1) },
    [{ severity: "warning" }, "Sick nodes whose drain or hand-off is blocked by a pod: 1"],
  ],
  PicketDrainNeedsAPerson: [
    faults,
    [
      { severity: "critical", reason: "breaker_tripped" },
      "Picket cannot heal sick nodes by itself: breaker_tripped",
      "4 of 6\n",
    ],
    [
      { severity: "warning", name: "n1", reason: "hand_off_failed" },
      "Picket cannot heal n1 by itself: hand_off_failed",
      "no power\n",
    ],
  ],
  PicketProbeMisconfigured: [
    faults,
    [
      { severity: "warning", kind: "Probe", namespace: "shop", name: "web", reason: "invalid_probe" },
      "Probe web does not run as it is written: invalid_probe",
      "new\n",
    ],
    [
      { severity: "warning", kind: "File", name: 'a "b".yaml', reason: "invalid_file" },
      'File a "b".yaml does not run as it is written: invalid_file',
      "line 3\n",
    ],
  ],
  PicketModulesInvalid: [
    faults,
    [{ severity: "warning", cluster: "eu" }, "The probers cannot use all of their modules file", "bad\nno token\n"],
  ],
  "PicketModulesInvalid with no bus": [
    {
      'picket_build_info{service="prober",instance="a"}': steady(1),
      'blackbox_exporter_config_last_reload_successful{instance="a"}': steady(0),
      'blackbox_exporter_config_last_reload_successful{cluster="old",instance="not-picket"}': steady(0),
    },
    [{ severity: "warning" }, "The probers cannot use all of their modules file"],
  ],
  PicketTaintRulesInvalid: [
    faults,
    [{ severity: "warning", cluster: "eu" }, "The controller cannot use its taint rules", "no npc\n"],
  ],
  "PicketTaintRulesInvalid with no bus": [
    { picket_taint_config_valid: steady(0), 'picket_taint_config_valid{cluster="well"}': steady(1) },
    [{ severity: "warning" }, "The controller cannot use its taint rules"],
  ],
  PicketApiGroupBlocked: [
    { ...faults, 'picket_api_group_blocked{group="a"}': steady(1), 'picket_api_group_blocked{group="b"}': steady(0) },
    [
      { severity: "warning", cluster: "eu", group: "metrics.k8s.io" },
      "Picket is asked to serve metrics.k8s.io, and does not",
      "taken\n",
    ],
    [{ severity: "warning", group: "a" }, "Picket is asked to serve a, and does not"],
  ],
  PicketBusFailing: [
    faults,
    [
      { severity: "critical", cluster: "eu" },
      "NATS does not store what Picket sends, so outages may go unseen",
      "no room\n",
    ],
  ],
  "PicketBusFailing unknown to metrics-api": [
    {
      'picket_bus_troubles{reason="failing"}': steady(1),
      'picket_bus_troubles{cluster="b",reason="failing"}': steady(0),
    },
    [{ severity: "critical" }, "NATS does not store what Picket sends, so outages may go unseen"],
  ],
  PicketBusAtRisk: [
    faults,
    [
      { severity: "warning", cluster: "us" },
      "NATS has lost data, or has fewer copies of it than were asked for",
      "n2\n",
    ],
  ],
  PicketFault: [
    faults,
    [
      { severity: "warning", kind: "Service", name: "operator", reason: "silent" },
      "Service operator is not doing its work: silent",
      "since noon\n",
    ],
  ],
  PicketAbsent: [
    { 'picket_build_info{service="metrics-api"}': "1+0x20", 'picket_build_info{service="prober"}': steady(1) },
    [
      { severity: "critical", service: "metrics-api" },
      "Prometheus cannot scrape Picket, so its other alerts cannot fire",
    ],
  ],
  PicketScrapeFailing: [
    { 'up{job="picket-probes"}': steady(0), 'up{job="picket-problems"}': steady(1), 'up{job="probe/a/b"}': steady(0) },
    [
      { severity: "critical", job: "picket-probes" },
      "Prometheus cannot scrape picket-probes, so the alerts on those series cannot fire",
    ],
  ],
  "PicketScrapeFailing with no pod to scrape": [
    { 'picket_targets{state="passing"}': steady(3) },
    [
      { severity: "critical", job: "picket-probes" },
      "Prometheus cannot scrape picket-probes, so the alerts on those series cannot fire",
    ],
  ],
  "PicketScrapeFailing where the series come another way": [
    { 'picket_targets{state="passing"}': steady(3), 'probe_success{instance="a"}': steady(1) },
  ],
  PicketBusDisconnected: [
    {
      'picket_bus_connected{job="prober",pod="a"}': steady(0),
      'picket_bus_connected{job="prober",pod="b"}': steady(1),
    },
    [{ severity: "critical", job: "prober" }, "Processes of prober that cannot reach NATS: 1"],
  ],
  PicketClusterDisconnected: [
    {
      'picket_cluster_connected{cluster="eu",role="edge"}': steady(0),
      'picket_cluster_connected{cluster="us",role="edge"}': steady(1),
    },
    [{ severity: "warning", cluster: "eu" }, "The hub cannot reach eu"],
  ],
  PicketTargetsNotMeasured: [
    {
      'picket_targets{state="stale"}': steady(4),
      'picket_targets{state="error"}': steady(2),
      'picket_targets{state="failing"}': steady(9),
    },
    [{ severity: "warning", state: "stale" }, "Targets with no verdict, in the state stale: 4"],
  ],
  PicketProbesLate: [
    {
      // Prometheus 3 stores the bound as 1.0.
      'picket_prober_lateness_seconds_bucket{cluster="a",le="1.0"}': "0+75x60",
      'picket_prober_lateness_seconds_bucket{cluster="a",le="10.0"}': "0+100x60",
      'picket_prober_lateness_seconds_count{cluster="a"}': "0+100x60",
      'picket_prober_lateness_seconds_bucket{cluster="b",le="1"}': "0+99x60",
      'picket_prober_lateness_seconds_count{cluster="b"}': "0+100x60",
    },
    [{ severity: "warning", cluster: "a" }, "25% of probes start over a second late"],
  ],
  PicketNodeAgentSilent: [
    { 'picket_problem_agent_up{node="a"}': steady(0), 'picket_problem_agent_up{node="b"}': steady(1) },
    [{ severity: "warning", node: "a" }, "The agent on a is not reporting"],
  ],
  PicketNodeCheckBlind: [
    {
      'picket_problem_unknown{node="a",type="NTPProblem"}': steady(1),
      'picket_problem_unknown{node="b",type="FDProblem"}': "_x30 1+0x30",
    },
    [{ severity: "warning", type: "NTPProblem" }, "Nodes on which NTPProblem cannot be checked: 1"],
  ],
  PicketOwnCertificateExpiring: [
    {
      'picket_certificate_expiry_timestamp_seconds{job="bootstrap",secret="a"}': steady(31 * DAY),
      'picket_serving_certificate_expiry_timestamp_seconds{job="api"}': steady(20 * DAY + 2400),
    },
    [{ severity: "critical", job: "api" }, "A certificate of api was not renewed, and ends in 20d 0h 0m 0s"],
  ],
};

const TITLES = [...new Set([...rules.map(({ alert }) => alert), ...Object.keys(CASES)])];

test.each(TITLES)("%s fires when it should, and only then", async (title) => {
  const [alert] = title.split(" ");
  const [series, ...firing] = CASES[title];
  const { description, runbook_url } = rules.find((rule) => rule.alert === alert).annotations;
  const exp_alerts = firing.map(([labels, summary, causes = ""]) => ({
    exp_labels: labels,
    exp_annotations: {
      runbook_url,
      summary,
      description: description
        .replace(/^\{\{ range .*\{\{ end }}/s, causes)
        .replace(/'\{\{ \$labels\.instance.*?}}'/, () => `'${labels.instance.replaceAll("'", "'\\''")}'`)
        .replace(/\{\{ \$labels\.(\w+).*?}}/g, (_, name) => labels[name]),
    },
  }));
  const one = {
    interval: "1m",
    input_series: Object.entries(series).map(([name, values]) => ({ series: name, values })),
    alert_rule_test: [
      { alertname: alert, eval_time: "1m", exp_alerts: [] },
      { alertname: alert, eval_time: "40m", exp_alerts },
    ],
  };
  const file = writeTemp("test.yaml", JSON.stringify({ rule_files: [FILE], tests: [one] }));
  expect(await promtool(["test", "rules", file])).toEqual({ code: 0, output: expect.stringContaining("SUCCESS") });
});
