import { mkdir } from "node:fs/promises";
import type { GuardOptions } from "@picket/addresses/guard";
import { type BusOptions, joinBus } from "@picket/bus";
import { type RecorderTerm, whileRecording } from "@picket/bus/recording";
import { DocumentError, listFiles } from "@picket/documents";
import type { Kube } from "@picket/kube";
import { runService, type Service, type ServiceOptions } from "@picket/service";
import { until } from "@picket/service/tasks";
import { Counter, Gauge } from "prom-client";
import { soundBusAlarm } from "./bus-alarm.ts";
import { ClusterObjects } from "./declared/cluster.ts";
import { FileObjects } from "./declared/files.ts";
import type { DeclaredReceiver } from "./declared/objects.ts";
import { Couriers } from "./delivery/couriers.ts";
import { SentNotices } from "./delivery/dispatcher.ts";
import type { Delivery } from "./delivery/outbox.ts";
import { ProbersGuard } from "./probers-guard.ts";
import type { Recorder, RecorderSettings } from "./recorder.ts";
import { RecordingTerm } from "./term.ts";

/** After SIGTERM, a request to a Receiver gets this long, so that what it took is stored as sent. */
const FINISH_SENDING_MS = 3000;
/** A standby that has not seen the lease held for this long cannot tell whether anyone records. */
const STANDBY_HOLDS_MS = 15_000;

export interface RecorderOptions extends ServiceOptions, GuardOptions {
  readonly bus: BusOptions;
  readonly kube: Kube | undefined;
  /** Files and folders with Receivers and MaintenanceWindows. */
  readonly paths: readonly string[];
  readonly settings: RecorderSettings;
  readonly env: NodeJS.ProcessEnv;
}

export function runRecorder(options: RecorderOptions, signal: AbortSignal): Promise<void> {
  return runService("recorder", options, signal, async (service) => {
    const { kube, settings, env } = options;
    const { log } = service;
    service.defer(() => kube?.close());
    const guard = new ProbersGuard(options);
    const files = new FileObjects(await preparePaths(options));
    const cluster = kube && new ClusterObjects(kube, log);
    const sources = cluster ? [cluster, files] : [files];
    const { bus, clock } = joinBus(options.bus, service);
    const { onAttempt, onGivenUp } = countNotifications(service);
    const nowMs = (): number => clock.nowMs();
    const couriers = new Couriers(sources, { ...settings, kube, env, guard: () => guard.current, nowMs, onAttempt });
    const sending = new AbortController();
    signal.addEventListener("abort", () => setTimeout(() => sending.abort(), FINISH_SENDING_MS).unref());
    service.defer(() => couriers.close());
    for (const source of sources) service.run((running) => source.run(running));
    service.run((running) => guard.run(bus, clock, running));
    service.run((running) => couriers.run(running));
    const sent = new SentNotices();
    record(service, {
      bus,
      clock,
      log,
      settings,
      sources,
      cluster,
      couriers,
      sent,
      sending: sending.signal,
      onGivenUp,
    });
  });
}

/** Takes turns with the other replicas. A standby is ready, and the active one is once it has caught up. */
function record(service: Service, recorder: Recorder): void {
  const { bus, clock, log } = recorder;
  let term: RecordingTerm | undefined;
  let standbyUntilMs = 0;
  const onStandby = (): void => {
    standbyUntilMs = performance.now() + STANDBY_HOLDS_MS;
  };
  const work = async (buckets: RecorderTerm, signal: AbortSignal): Promise<void> => {
    standbyUntilMs = 0;
    if (!(await until(() => clock.synced, signal))) return;
    log.info("recording");
    term = new RecordingTerm(recorder, buckets, signal);
    await term.run(signal).finally(() => {
      term = undefined;
    });
  };
  const whyNotRecording = (): string | undefined => {
    if (performance.now() < standbyUntilMs || term?.isRecording) return undefined;
    return bus.connected ? (bus.troubles[0]?.detail ?? "the history has not been read yet") : "NATS cannot be reached";
  };
  const active: Gauge = new Gauge({
    name: "picket_recorder_active",
    help: "Whether this replica is the one that records.",
    registers: [service.registry],
    collect: () => active.set(Number(term?.isRecording ?? false)),
  });
  service.notReadyWhile(whyNotRecording);
  service.run((signal) => whileRecording(bus, { onStandby, work }, signal));
  service.run((signal) => soundBusAlarm(recorder, whyNotRecording, signal));
}

/** At the start, a missing path is most likely a typo in a flag. */
async function preparePaths({ paths, settings: { silencesFolder } }: RecorderOptions): Promise<string[]> {
  const missing = (await listFiles(paths)).errors.filter(({ source }) => paths.includes(source));
  if (missing.length > 0) throw new DocumentError(missing);
  if (silencesFolder === "") return [...paths];
  await mkdir(silencesFolder, { recursive: true });
  return [...paths, silencesFolder];
}

function countNotifications({ log, registry }: Service): {
  onAttempt(receiver: DeclaredReceiver, error: string | undefined): void;
  onGivenUp(delivery: Delivery): void;
} {
  const counter = new Counter({
    name: "picket_notifications_total",
    help: "Requests to Receivers that were sent or failed, and notifications that were given up after a day.",
    labelNames: ["receiver", "outcome"],
    registers: [registry],
  });
  return {
    onAttempt({ id: receiver }, error) {
      counter.inc({ receiver, outcome: error ? "failed" : "sent" });
      if (error) log.warn({ receiver, error }, "cannot notify a Receiver");
      else log.debug({ receiver }, "notified a Receiver");
    },
    onGivenUp({ receiver, firing }) {
      counter.inc({ receiver, outcome: "given_up" });
      log.error({ receiver, summary: firing.summary }, "gave up a notification");
    },
  };
}
