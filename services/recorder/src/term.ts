import { type FaultReport, writeFaults } from "@picket/bus/faults";
import { type SetMaintenance, writeMaintenance } from "@picket/bus/maintenance";
import { answerSampleRequests, askMetricsApi } from "@picket/bus/questions";
import type { RecorderTerm } from "@picket/bus/recording";
import { every, runTogether, type Task, until, Wakeup } from "@picket/service/tasks";
import type { Alert } from "./alerts/alert.ts";
import { alertsOfIncidents, endingOfIncident } from "./alerts/incidents.ts";
import { PlatformOutlook } from "./alerts/outlook.ts";
import { alertsOfBudgets, alertsOfCertificates } from "./alerts/targets.ts";
import { areAllLoaded } from "./declared/objects.ts";
import { Notifier } from "./delivery/notifier.ts";
import type { OutboxView } from "./delivery/outbox.ts";
import { feedTargets } from "./history/feeds.ts";
import { HistoryStore } from "./history/store.ts";
import { type AskCauses, Investigator } from "./incidents/investigator.ts";
import { IncidentStore } from "./incidents/store.ts";
import { Maintenance } from "./maintenance.ts";
import { recordNodeStates } from "./nodes/states.ts";
import { recordTimelines } from "./nodes/timelines.ts";
import { recordUsage } from "./nodes/usage.ts";
import type { Recorder } from "./recorder.ts";

const STEP_MS = 1000;
/** For what looks at every target or asks another service, and need not be quick. */
const SLOW_STEP_MS = 3000;

/** All that one recorder does while it holds the lease. It begins from the store alone, so it may end at any point. */
export class RecordingTerm {
  /** Whether it has caught up with the results, and has stored them once. */
  isRecording = false;
  readonly #recorder: Recorder;
  readonly #buckets: RecorderTerm;
  readonly #history: HistoryStore;
  readonly #incidents: IncidentStore;
  readonly #maintenance: Maintenance;
  readonly #outlook: PlatformOutlook;
  readonly #notifier: Notifier;
  readonly #faultsChanged = new Wakeup();
  #faultsText = "";
  #verifiedAtMs = Number.NEGATIVE_INFINITY;
  #alertsOfTargets: { alerts: readonly Alert[]; atMs: number } = { alerts: [], atMs: 0 };

  constructor(recorder: Recorder, buckets: RecorderTerm, signal: AbortSignal) {
    const { bus, clock, settings } = recorder;
    const { retentionMs, silencesFolder } = settings;
    this.#recorder = recorder;
    this.#buckets = buckets;
    this.#history = new HistoryStore(bus, buckets.history, { retentionMs, silencesFolder }, clock.nowMs());
    const { targets, checkpoint } = this.#history;
    this.#incidents = new IncidentStore(bus, buckets.incidents, targets, clock.nowMs());
    this.#maintenance = new Maintenance(targets, checkpoint.throughMs);
    this.#outlook = new PlatformOutlook(this.#incidents.incidents);
    this.#notifier = new Notifier(recorder, buckets.deliveries, () => buckets.isHeld() && !signal.aborted);
  }

  async run(signal: AbortSignal): Promise<void> {
    const { bus, clock, couriers, sending } = this.#recorder;
    const { targets, checkpoint } = this.#history;
    const loaded = new Wakeup();
    const onceLoaded: Task = async (running) => {
      await loaded.wait(running);
      await writeMaintenance(bus, running, (setMaintenance, writing) => this.#work(setMaintenance, writing));
    };
    const tasks: Task[] = [
      (running) => feedTargets(this.#recorder, targets, () => loaded.wake(), running),
      onceLoaded,
      (running) => writeFaults(bus, "recorder", () => this.#faults(), this.#faultsChanged, running),
      (running) => answerSampleRequests(bus, (name) => couriers.sendSample(name, sending), running),
      // These three try again by themselves, so that a fault of their streams cannot stop the notifications.
      (running) => recordTimelines({ bus, clock, checkpoint, bucket: this.#buckets.deliveries }, running),
      (running) => recordUsage(bus, running),
      (running) => recordNodeStates(bus, clock, checkpoint.throughMs, running),
    ];
    await runTogether(tasks, signal).finally(() => this.#notifier.settled());
  }

  async #work(setMaintenance: SetMaintenance, signal: AbortSignal): Promise<void> {
    const { bus, clock, settings, sources } = this.#recorder;
    const ask: AskCauses = async (causes) => (await askMetricsApi(bus, { causes })).diagnoses;
    const investigator = new Investigator(this.#history.targets, this.#incidents.incidents, settings, ask);
    // A window that has not been read yet could be the one that should keep an incident quiet.
    await until(() => areAllLoaded(sources), signal, { timeoutMs: SLOW_STEP_MS });
    const tasks: Task[] = [
      (running) => every(STEP_MS, running, () => this.#step(setMaintenance, running)),
      (running) => every(STEP_MS, running, () => investigator.step(clock.nowMs())),
      (running) => every(SLOW_STEP_MS, running, () => this.#lookOut()),
      (running) => every(SLOW_STEP_MS, running, () => this.#reportStatuses(running)),
    ];
    await runTogether(tasks, signal);
  }

  /** The alerts are of the same moment as what is stored, and are told only once that is. */
  async #step(setMaintenance: SetMaintenance, signal: AbortSignal): Promise<void> {
    // A process that was paused has missed results, and would store that nothing was measured over its successor's rows.
    if (!this.#buckets.isHeld()) return;
    const { clock, sources } = this.#recorder;
    const { targets, checkpoint } = this.#history;
    const { incidents } = this.#incidents;
    const nowMs = clock.nowMs();
    const windows = sources.flatMap((source) => source.windows);
    const areAllKnown = areAllLoaded(sources);
    const covered = this.#maintenance.apply(windows, areAllKnown, nowMs);
    if (covered) setMaintenance(covered);
    targets.advance(nowMs);
    incidents.advance(nowMs);
    const alerts = [...alertsOfIncidents(incidents), ...this.#alertsOfTargetsAt(nowMs), ...this.#outlook.alerts(nowMs)];
    const storeIncidents = this.#incidents.snapshot(checkpoint, nowMs);
    const storeHistory = this.#history.snapshot(nowMs);
    await storeIncidents(signal);
    await storeHistory(signal);
    const endingOf: OutboxView["endingOf"] = (firing, receiver) => endingOfIncident(incidents, firing, receiver, nowMs);
    await this.#notifier.notify({ alerts, endingOf, isAllInMaintenance: this.#maintenance.coversAll }, nowMs);
    await this.#verifyBuckets(signal);
    this.isRecording = true;
    this.#wakeOnNewFaults();
  }

  /** It is part of a step, since it must not overlap a write. */
  async #verifyBuckets(signal: AbortSignal): Promise<void> {
    if (performance.now() - this.#verifiedAtMs < SLOW_STEP_MS) return;
    this.#verifiedAtMs = performance.now();
    const { history, incidents, deliveries } = this.#buckets;
    await Promise.all([history, incidents, deliveries].map((bucket) => bucket.verify(signal)));
  }

  #alertsOfTargetsAt(nowMs: number): readonly Alert[] {
    if (Math.abs(nowMs - this.#alertsOfTargets.atMs) < SLOW_STEP_MS) return this.#alertsOfTargets.alerts;
    const targets = [...this.#history.targets.all.values()];
    this.#alertsOfTargets = {
      alerts: [...alertsOfCertificates(targets, nowMs), ...alertsOfBudgets(targets, nowMs)],
      atMs: nowMs,
    };
    return this.#alertsOfTargets.alerts;
  }

  async #lookOut(): Promise<void> {
    const { bus, clock } = this.#recorder;
    await askMetricsApi(bus, { outlook: true }).then(
      ({ outlook }) => outlook && this.#outlook.note(outlook, clock.nowMs()),
      (error: unknown) => this.#outlook.noteSilence(error, clock.nowMs()),
    );
  }

  async #reportStatuses(signal: AbortSignal): Promise<void> {
    const { cluster, couriers, clock } = this.#recorder;
    await cluster?.ofReceivers.report((receiver) => couriers.reportOf(receiver), signal);
    await cluster?.ofWindows.report((window) => this.#maintenance.reportOf(window, clock.nowMs()), signal);
  }

  #faults(): FaultReport {
    const { sources, couriers } = this.#recorder;
    const ofStore = this.#history.fault;
    const ofDelivery = [...couriers.faults, ...this.#notifier.outbox.faults];
    const faults = [...(ofStore ? [ofStore] : []), ...sources.flatMap((source) => source.faults), ...ofDelivery];
    return { faults, complete: areAllLoaded(sources) };
  }

  #wakeOnNewFaults(): void {
    const text = JSON.stringify(this.#faults());
    if (text !== this.#faultsText) this.#faultsChanged.wake();
    this.#faultsText = text;
  }
}
