import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { PICKET } from "@picket/testkit";
import { expect, test } from "vitest";
import { modulesFile, seriesIn } from "../../services/prober/src/testing/prober.ts";

const NO_RAW = "setpriv --bounding-set=-net_raw --inh-caps=-net_raw";
const RIGHTS = {
  "a ping socket": `echo 0 0 >/proc/sys/net/ipv4/ping_group_range; exec ${NO_RAW}`,
  "a raw socket": "exec",
};

/** Runs `picket probe` in a network namespace of its own. `setUp` is shell, and ends with what starts the command. */
async function ping(setUp, icmp, target, timeout = "10s") {
  const command = [
    process.execPath,
    PICKET,
    "probe",
    target,
    "--module=m",
    "-o",
    "prometheus",
    "--modules",
    modulesFile({ m: { prober: "icmp", timeout, icmp } }),
  ];
  const args = ["--net", "sh", "-ec", `ip link set lo up; ${setUp} "$@"`, "sh", ...command];
  const { stdout, stderr } = await promisify(execFile)("unshare", args).catch((failed) => failed);
  expect(stderr).toBe("");
  return seriesIn(stdout);
}

const failure = (reason) => ({ probe_success: 0, [`probe_failure_info{reason="${reason}"}`]: 1 });

test.for(
  Object.keys(RIGHTS).flatMap((right) => [
    [right, "127.0.0.1", 4],
    [right, "::1", 6],
  ]),
)("%s pings %s", async ([right, target, version]) => {
  const series = await ping(
    RIGHTS[right],
    { packets: 3, packet_interval: "10ms", payload_size: 1001, ttl: 5, source_ip_address: target },
    target,
  );
  expect(series).toMatchObject({
    probe_success: 1,
    probe_ip_protocol: version,
    probe_icmp_reply_hop_limit: 64,
    probe_icmp_packets_sent_count: 3,
    probe_icmp_packets_received_count: 3,
  });
  const mean = series['probe_icmp_duration_seconds{phase="rtt"}'];
  expect(series.probe_icmp_duration_rtt_min_seconds).toBeGreaterThan(0);
  expect(series.probe_icmp_duration_rtt_min_seconds).toBeLessThanOrEqual(mean);
  expect(series.probe_icmp_duration_rtt_max_seconds).toBeGreaterThanOrEqual(mean);
});

test("a reply that comes later is waited for", async () => {
  // The bucket holds one packet, so each reply waits about 70 ms behind its request.
  const series = await ping(
    "tc qdisc add dev lo root tbf rate 120kbit burst 1100 limit 9000; exec",
    { payload_size: 1000 },
    "127.0.0.1",
  );
  expect(series['probe_icmp_duration_seconds{phase="rtt"}']).toBeGreaterThan(0.02);
  expect(series).not.toHaveProperty("probe_icmp_packets_sent_count");
});

test("lost echoes are counted, and the probe does not wait for its deadline", async () => {
  const quota =
    "iptables -A INPUT -p icmp --icmp-type echo-reply -m statistic --mode nth --every 2 --packet 0 -j DROP; exec";
  const series = await ping(quota, { packets: 4, packet_interval: "10ms" }, "127.0.0.1");
  expect(series).toMatchObject({
    probe_success: 1,
    probe_icmp_packets_received_count: 2,
    probe_icmp_packet_loss_ratio: 0.5,
  });
  expect(series.probe_duration_seconds).toBeLessThan(9);
});

test("failures have their reasons", async () => {
  const [silent, unrouted, tooLarge, forbidden, url] = await Promise.all([
    ping("echo 1 >/proc/sys/net/ipv4/icmp_echo_ignore_all; exec", {}, "127.0.0.1", "500ms"),
    ping("exec", {}, "192.0.2.1"),
    ping("ip link set lo mtu 1400; exec", { dont_fragment: true, payload_size: 1400 }, "127.0.0.1"),
    ping(`exec ${NO_RAW}`, {}, "127.0.0.1"),
    ping("exec", {}, "https://127.0.0.1"),
  ]);
  expect(silent).toMatchObject({ ...failure("timeout_processing"), 'probe_icmp_duration_seconds{phase="rtt"}': 0 });
  expect(unrouted).toMatchObject(failure("unreachable"));
  expect(tooLarge).toMatchObject(failure("unreachable"));
  expect(forbidden).toMatchObject(failure("permission"));
  expect(url).toMatchObject({ ...failure("invalid_target"), probe_ip_protocol: 0, probe_ip_addr_hash: 0 });
});
