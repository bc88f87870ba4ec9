import { fields } from "@picket/documents";
import { defineSeries, toSeconds } from "@picket/exposition";
import { parseGoDurationMs } from "@picket/go/durations";
import type * as z from "zod";
import { addressChoice, duration, flag, IPV4_FIRST, integer, optionalText } from "../modules/common-schema.ts";
import { sourceAddress } from "../net/connect.ts";
import { assertAllowed } from "../net/network.ts";
import { resolveTarget } from "../net/target-address.ts";
import type { Attempt } from "../probe/attempt.ts";
import { defineDriver, type ProbeFunction } from "../probe/driver.ts";
import { Failure, failureOf } from "../probe/failure.ts";
import { seriesBy } from "../probe/series.ts";
import { type EchoTally, sendEchoes } from "./echoes.ts";
import { Libc } from "./libc.ts";
import { IcmpSockets } from "./sockets.ts";

const PHASES = seriesBy("probe_icmp_duration_seconds", "Time in each phase of the ping.", "phase", [
  "resolve",
  "setup",
  "rtt",
]);
const HOP_LIMIT = defineSeries("probe_icmp_reply_hop_limit", "TTL or hop limit left in the last reply.");
const SENT = defineSeries("probe_icmp_packets_sent_count", "Echo requests sent.");
const RECEIVED = defineSeries("probe_icmp_packets_received_count", "Echo requests that were answered.");
const LOSS = defineSeries("probe_icmp_packet_loss_ratio", "Share of the echo requests that got no answer.");
const RTT_MIN = defineSeries("probe_icmp_duration_rtt_min_seconds", "The fastest round trip.");
const RTT_MAX = defineSeries("probe_icmp_duration_rtt_max_seconds", "The slowest round trip.");
const RTT_DEVIATION = defineSeries("probe_icmp_duration_rtt_stddev_seconds", "Standard deviation of the round trips.");
/** Firewall rules know probes by this payload, so it stays the same. */
const PAYLOAD = "Prometheus Blackbox Exporter";
const MAX_PACKETS = 100;

const schema = fields.object({
  ...addressChoice,
  source_ip_address: optionalText,
  payload_size: integer(0, 65_527).optional(),
  dont_fragment: flag,
  ttl: integer(0, 255).default(64),
  packets: integer(1, MAX_PACKETS).optional(),
  packet_interval: duration,
});

export const icmpDriver = defineDriver({
  name: "icmp",
  schema,
  urls: {
    schemes: { icmp: { name: "icmp", settings: IPV4_FIRST, description: "a ping" } },
    form: "host",
    toTarget: ({ host }) => ({ target: host }),
  },
  urlTargetWarning: "an icmp target is a URL; pinging its host",
  setupReasons: ["permission"],
  isCostly: () => false,
  summarize(read) {
    const sent = read(SENT.name);
    return [["echoes", sent && `${read(RECEIVED.name)} of ${sent} answered`]];
  },
  load: () => Libc.load(),
  prepare: (settings, _, libc) => icmpProbe(settings, libc),
});

function icmpProbe(config: z.output<typeof schema>, libc: Libc | Failure): ProbeFunction {
  const sockets = libc instanceof Failure ? libc : new IcmpSockets(libc);
  const payload = Buffer.alloc(config.payload_size || PAYLOAD.length);
  payload.write(PAYLOAD);
  const plan = {
    count: config.packets ?? 1,
    intervalMs: parseGoDurationMs(config.packet_interval ?? "100ms") ?? 0,
    payload,
  };

  return async (attempt, { target }) => {
    const tally: EchoTally = { sent: 0, roundTripsMs: [] };
    for (const series of Object.values(PHASES)) attempt.set(series, 0);
    const ip = await resolveTarget(attempt, target, config);
    attempt.set(PHASES.resolve, toSeconds(attempt.spentMs.resolve));
    try {
      const source = sourceAddress(config.source_ip_address);
      assertAllowed(attempt, ip);
      if (sockets instanceof Failure) throw sockets;
      attempt.enter("connect");
      const socket = sockets.open(ip.family);
      attempt.defer(() => sockets.libc.close(socket.fd));
      sockets.connect(socket, ip, { source, ttl: config.ttl, dontFragment: config.dont_fragment ?? false });
      attempt.trace?.note(`pinging ${ip.text} from a ${socket.raw ? "raw" : "ping"} socket`);
      attempt.enter("processing");
      attempt.set(PHASES.setup, toSeconds(attempt.spentMs.connect));
      await sendEchoes(attempt, sockets, socket, plan, tally);
    } catch (error) {
      const failure = failureOf(error, ip.text, "unreachable");
      if (failure.isLocal || tally.roundTripsMs.length === 0) throw failure;
    } finally {
      report(attempt, tally, config.packets !== undefined);
    }
  };
}

function report(attempt: Attempt, { sent, roundTripsMs, hopLimit }: EchoTally, withStatistics: boolean): void {
  const meanOf = (values: readonly number[]): number =>
    values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const meanMs = meanOf(roundTripsMs);
  attempt.set(PHASES.rtt, toSeconds(meanMs));
  if (hopLimit !== undefined) attempt.set(HOP_LIMIT, hopLimit);
  if (!withStatistics) return;
  attempt.set(SENT, sent);
  attempt.set(RECEIVED, roundTripsMs.length);
  if (sent > 0) attempt.set(LOSS, (sent - roundTripsMs.length) / sent);
  if (roundTripsMs.length === 0) return;
  attempt.set(RTT_MIN, toSeconds(Math.min(...roundTripsMs)));
  attempt.set(RTT_MAX, toSeconds(Math.max(...roundTripsMs)));
  attempt.set(RTT_DEVIATION, toSeconds(Math.sqrt(meanOf(roundTripsMs.map((ms) => (ms - meanMs) ** 2)))));
}
