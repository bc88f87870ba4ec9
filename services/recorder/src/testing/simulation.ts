import { historyKeyOf } from "@picket/bus/history";
import { Timeline } from "@picket/history/timeline";
import { picket } from "@picket/proto/history";
import { testLog } from "@picket/testkit";
import { alertsOfIncidents, endingOfIncident } from "../alerts/incidents.ts";
import { PlatformOutlook } from "../alerts/outlook.ts";
import { alertsOfBudgets, alertsOfCertificates } from "../alerts/targets.ts";
import { NoticeOutbox, nextNoticeOf } from "../delivery/outbox.ts";
import { HistoryStore } from "../history/store.ts";
import { Investigator } from "../incidents/investigator.ts";
import { IncidentStore } from "../incidents/store.ts";
import { Maintenance } from "../maintenance.ts";

export const START_MS = Date.UTC(2027, 0, 1);

/** Stands in for an OwnedBucket, so that days can pass in a test. */
export function memoryBucket(limitBytes = Number.POSITIVE_INFINITY) {
  const rows = new Map();
  return {
    rows,
    limitBytes,
    get bytes() {
      return [...rows.values()].reduce((sum, bytes) => sum + bytes.length + 200, 0);
    },
    async write(writes) {
      for (const [key, bytes] of writes) {
        if (bytes) rows.set(key, new Uint8Array(bytes));
        else rows.delete(key);
      }
    },
  };
}

export const causeOf = (kind, name, more = {}) =>
  new picket.v1.Cause({ kind, name, key: `${kind}/${name}`, text: `${kind} ${name}`, ...more });

export const receiverOf = (name, namespace = "picket", selector = undefined) => ({
  id: `${namespace}/${name}`,
  name,
  namespace,
  isGlobal: namespace === "picket",
  spec: { selector },
});

/** The recorder's decisions, on a clock of the test's and with no bus. Tests set the public fields as things happen. */
export class Simulation {
  nowMs = START_MS;
  /** By check: `{ check, failure, cause, samples }`. A target fails while it has a `failure`, `hangs` seconds after a run began. */
  probed = new Map();
  receivers = [receiverOf("all")];
  windows = [];
  areWindowsKnown = true;
  outlook = {};
  isProbing = true;
  isAnswering = true;
  /** What has been sent: `[seconds, receiver, notice]`. */
  sent = [];
  buckets = { history: memoryBucket(), incidents: memoryBucket() };
  retentionMs = 90 * 86_400_000;
  /** The results that the bus would still hold. */
  #recent = [];
  #deliveries = [];
  #term;

  get seconds() {
    return (this.nowMs - START_MS) / 1000;
  }

  get history() {
    return this.#term.history;
  }

  /** As they are stored, the first first. */
  get incidents() {
    const rows = [...this.buckets.incidents.rows.values()].map((bytes) => picket.v1.IncidentRow.decode(bytes));
    return rows.filter(({ targetCount }) => targetCount > 0).sort((a, b) => a.startMs - b.startMs);
  }

  summaries(receiver = "all") {
    return this.sent.filter(([, to]) => to.name === receiver).map(([, , notice]) => notice.summary);
  }

  probe(target, { interval = 10, namespace = "shop", id = target, offset = 0, timeout = 1, ...more } = {}) {
    const task = { target, params: {}, timeoutMs: 1000 * timeout };
    const owner = { namespace, name: "web" };
    const check = { owner, task, location: "default", intervalMs: 1000 * interval, labels: {}, objective: 0, ...more };
    const probed = { check, offset, cause: causeOf("unknown", target), samples: [] };
    this.probed.set(id, probed);
    this.#term?.history.targets.setCheck(id, check, this.nowMs, this.nowMs);
    return probed;
  }

  remove(id) {
    this.probed.delete(id);
    this.#term?.history.targets.deleteCheck(id, this.nowMs);
  }

  rowOf({ check }) {
    return this.history.targets.all.get(historyKeyOf(check)).row;
  }

  /** In seconds, since the start. */
  uptimeOf(probed) {
    const { up, down, maintenance } = Timeline.decode(this.rowOf(probed).timeline).between(START_MS, this.nowMs);
    const unmeasured = this.seconds - (up + down + maintenance) / 1000;
    return { up: up / 1000, down: down / 1000, maintenance: maintenance / 1000, unmeasured };
  }

  /** Kills the recorder. The next `run` starts another, and `pass` goes on without. */
  kill() {
    this.#deliveries = this.receivers.flatMap(({ id }) => this.#term.outbox.of(id));
    this.#term = undefined;
  }

  pass(seconds) {
    for (let step = 0; step < seconds; step++) this.#tick();
  }

  /** `eachSecond` may change what fails. */
  async run(seconds, eachSecond = (_) => {}) {
    this.#term ??= this.#begin();
    for (let step = 0; step < seconds; step++) {
      eachSecond(step);
      this.#tick();
      await this.#step();
    }
  }

  #tick() {
    for (const [id, { check, offset, failure, samples, hangs = 0 }] of this.isProbing ? this.probed : []) {
      if ((this.seconds - hangs) % (check.intervalMs / 1000) !== offset) continue;
      const beganMs = this.nowMs - 1000 * hangs;
      const run = { check: id, intervalMs: check.intervalMs };
      const result = { run, verdict: failure ? "failure" : "success", reason: "", detail: "", samples, ...failure };
      this.#recent.push([result, beganMs]);
      this.#term?.history.targets.addResult(result, beganMs, this.nowMs);
    }
    this.nowMs += 1000;
    const isKept = ([{ run }, atMs]) => this.nowMs - atMs < Math.max(210_000, run.intervalMs);
    if (this.seconds % 10 === 0) this.#recent = this.#recent.filter(isKept);
  }

  #begin() {
    const bus = { decode: (_, read) => read(), log: testLog().log };
    const history = new HistoryStore(bus, this.buckets.history, { retentionMs: this.retentionMs }, this.nowMs);
    const { targets, checkpoint } = history;
    const store = new IncidentStore(bus, this.buckets.incidents, targets, this.nowMs);
    for (const [id, { check }] of this.probed) targets.setCheck(id, check, START_MS, this.nowMs);
    for (const [result, atMs] of this.#recent) targets.addResult(result, atMs, this.nowMs);
    const ask = async ({ checks }) => {
      if (!this.isAnswering) throw new Error("no responders");
      return checks.map((check) => ({ facts: [], route: "", ...this.probed.get(check), check }));
    };
    return {
      history,
      store,
      maintenance: new Maintenance(targets, checkpoint.throughMs),
      outlook: new PlatformOutlook(store.incidents),
      investigator: new Investigator(targets, store.incidents, { threshold: 3, gatherMs: 10_000 }, ask),
      outbox: new NoticeOutbox(this.#deliveries, { pageUrl: "http://picket.test/" }, () => {}),
    };
  }

  async #step() {
    const { history, store, maintenance, outlook, investigator, outbox } = this.#term;
    const { nowMs, receivers } = this;
    const { incidents } = store;
    maintenance.apply(this.windows, this.areWindowsKnown, nowMs);
    history.targets.advance(nowMs);
    if (this.isAnswering) outlook.note(new picket.v1.Outlook(this.outlook), nowMs);
    else outlook.noteSilence("no responders", nowMs);
    await investigator.step(nowMs);
    incidents.advance(nowMs);
    const targets = [...history.targets.all.values()];
    const ofTargets = [...alertsOfCertificates(targets, nowMs), ...alertsOfBudgets(targets, nowMs)];
    const alerts = [...alertsOfIncidents(incidents), ...ofTargets, ...outlook.alerts(nowMs)];
    await store.snapshot(history.checkpoint, nowMs)();
    await history.snapshot(nowMs)();
    const endingOf = (firing, receiver) => endingOfIncident(incidents, firing, receiver, nowMs);
    const view = { alerts, receivers, endingOf, areReceiversKnown: true, room: 1000, roomForTeams: 1000 };
    outbox.update({ ...view, isAllInMaintenance: maintenance.coversAll }, nowMs);
    for (const receiver of receivers) {
      for (const delivery of outbox.of(receiver.id).filter(nextNoticeOf)) {
        this.sent.push([this.seconds, receiver, nextNoticeOf(delivery)]);
        outbox.markSent(delivery, nextNoticeOf(delivery));
      }
    }
  }
}
