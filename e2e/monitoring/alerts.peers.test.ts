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
  'probe_success{instance="http://me:hunter2@a:80/"}': steady(0),
  'probe_success{instance="blip"}': "1+0x38 0 0",
  'probe_success{instance="alone",location="own-label"}': steady(0),
  ...spread("most", 2, 0),
  ...spread("one", 1, 1),
  ...spread("undecided", 1, undefined),
};

/** For each alert: series at steps of a minute, and the labels and summary of all that fires at the 40th. */
const CASES = {
  PicketTargetDown: [
    targets,
    [{ severity: "critical", instance: "alone", location: "own-label" }, "alone is down"],
    [{ severity: "critical", instance: "http://me:hunter2@a:80/" }, "http://me:xxxxx@a:80/ is down"],
    [{ severity: "critical", instance: "most" }, "most is down"],
  ],
  PicketTargetPartlyDown: [
    targets,
    [{ severity: "warning", instance: "one" }, "one fails from 1 of its locations, which is no quorum"],
    [{ severity: "warning", instance: "undecided" }, "undecided fails from 1 of its locations, which is no quorum"],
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
  PicketAbsent: [
    { 'picket_build_info{service="metrics-api"}': "1+0x20", 'picket_build_info{service="prober"}': steady(1) },
    [
      { severity: "critical", service: "metrics-api" },
      "Prometheus cannot scrape Picket, so its other alerts cannot fire",
    ],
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
      'picket_targets{state="error"}': steady(0),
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
    [{ severity: "warning", node: "a" }, "The agent on a has stopped reporting"],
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

test.each([...new Set(rules.map(({ alert }) => alert))])("%s fires when it should, and only then", async (alert) => {
  const [series, ...firing] = CASES[alert];
  const { description } = rules.find((rule) => rule.alert === alert).annotations;
  const exp_alerts = firing.map(([labels, summary]) => ({
    exp_labels: labels,
    exp_annotations: {
      summary,
      description: description.replace(/\{\{ \$labels\.(\w+).*?}}/g, (_, name) =>
        labels[name].replace("hunter2", "xxxxx"),
      ),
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
