import { groupBy } from "@picket/api";
import type { Bus, ServerClock } from "@picket/bus";
import type { CheckOwner } from "@picket/bus/checks";
import { FAULT_WRITERS, type Fault, FaultTable, IGNORED_FIELD, WRITER_SILENT_AFTER_MS } from "@picket/bus/faults";
import { type BusTrouble, watchTroubles } from "@picket/bus/troubles";
import { keyOf } from "@picket/kube";
import { runTogether, type Task } from "@picket/service/tasks";
import type { TrackedTarget } from "../probes/target.ts";
import { rowsOfFaults } from "./rows.ts";

/** A bucket that has not been read by then is a fault itself, and holds up nothing else. */
const READ_WITHIN_MS = 5000;
/** After the bus was away, the writers need this long to report again. */
const RECONNECT_WITHIN_MS = 15_000;
/** Any other service that has been silent this long was removed. An operator's checks outlive it. */
const REMOVED_AFTER_MS = 86_400_000;

const WHILE_SILENT = {
  operator: "Probes run as they were last read, and no change to them takes effect",
  controller: "no condition, taint, Event or HealthCheck is updated",
  bootstrap: "no certificate is renewed, and no lost stream is made again",
  recorder: "no history is kept, and no notification is sent",
} as const;

/** Whether it is one of the users' Probes, routes or files, and so has a row among the targets. */
const isOfDocument = ({ kind }: Fault): boolean => kind !== "Service";

/** What one cluster's services say that they are not doing. */
export class ReportedFaults {
  readonly #bus: Bus;
  readonly #clock: ServerClock;
  readonly #cluster: string | undefined;
  readonly #tables = FAULT_WRITERS.map((writer) => new FaultTable(writer));
  /** Both are worked out again after a change. */
  #rows: readonly TrackedTarget[] | undefined;
  #byProbe: Map<string, Required<Fault>[]> | undefined;
  #troubles: readonly BusTrouble[] = [];
  #settled = false;

  constructor(bus: Bus, clock: ServerClock, cluster: string | undefined) {
    this.#bus = bus;
    this.#clock = clock;
    this.#cluster = cluster;
  }

  /** Whether every bucket has been read, or has had its time. It stays true. */
  get settled(): boolean {
    this.#settled ||= this.#tables.every(({ loaded }) => loaded) || this.#bus.connectedForMs > READ_WITHIN_MS;
    return this.#settled;
  }

  /** Why nothing can be probed, if the bus is to blame. A full disk is the cause of whatever else fails. */
  get busOutage(): BusTrouble | undefined {
    const stopping = this.#troubles.filter(({ stopsProbing }) => stopsProbing);
    return stopping.find(({ reason }) => reason === "disk_full") ?? stopping[0];
  }

  /** Whether the bus has worked for long enough that a silent service is itself to blame. */
  get canHear(): boolean {
    return this.#bus.connectedForMs >= RECONNECT_WITHIN_MS && !this.busOutage;
  }

  /** What the services find wrong with the bus. It is known even while no stream can be read. */
  ofBus(): Fault[] {
    return this.#troubles.map(({ service, reason, detail }) => ({ kind: "Bus", name: service, reason, detail }));
  }

  /** The faults in Probes, routes and their files. */
  rows(): readonly TrackedTarget[] {
    const hasRow = (fault: Fault): boolean => isOfDocument(fault) && fault.reason !== IGNORED_FIELD;
    this.#rows ??= rowsOfFaults(this.#ofOperator().filter(hasRow), this.#cluster);
    return this.#rows;
  }

  /** The faults of one Probe, with its ignored fields. */
  ofProbe(owner: CheckOwner): readonly Required<Fault>[] {
    this.#byProbe ??= groupBy(
      this.#ofOperator().filter(({ kind }) => kind === "Probe"),
      keyOf,
    );
    return this.#byProbe.get(keyOf(owner)) ?? [];
  }

  /** The faults that have no row among the targets, and the services that have fallen silent. */
  ofServices(): Fault[] {
    const faults = this.#tables.flatMap((table): Fault[] => {
      const { writer, heardAtMs = Number.POSITIVE_INFINITY } = table;
      const silentMs = this.#clock.nowMs() - heardAtMs;
      if (writer !== "operator" && silentMs > REMOVED_AFTER_MS) return [];
      const own = [...table.faults].filter((fault) => writer !== "operator" || !isOfDocument(fault));
      if (silentMs <= WRITER_SILENT_AFTER_MS || !this.canHear) return own;
      const detail = `it has not reported since ${new Date(heardAtMs).toISOString()}; ${WHILE_SILENT[writer]}`;
      return [{ kind: "Service", name: writer, reason: "silent", detail }, ...own];
    });
    return [...faults, ...this.#unread()];
  }

  run(signal: AbortSignal): Promise<void> {
    const onChange = (): void => {
      this.#rows = undefined;
      this.#byProbe = undefined;
    };
    const onTroubles = (troubles: readonly BusTrouble[]): void => {
      this.#troubles = troubles;
    };
    const tasks: Task[] = this.#tables.map((table) => (running) => table.run(this.#bus, running, onChange));
    return runTogether([...tasks, (running) => watchTroubles(this.#bus, onTroubles, running)], signal);
  }

  #ofOperator(): Required<Fault>[] {
    return this.#tables.flatMap(({ writer, faults }) => (writer === "operator" ? [...faults] : []));
  }

  #unread(): Fault[] {
    const writers = this.#tables.filter(({ loaded }) => !loaded).map(({ writer }) => writer);
    if (writers.length === 0 || this.#bus.connectedForMs <= READ_WITHIN_MS || this.busOutage) return [];
    const detail = `it cannot read the faults of this cluster's ${writers.join(", ")}; if bootstrap is older than metrics-api, upgrade it`;
    return [{ kind: "Service", name: "metrics-api", reason: "faults_unreadable", detail }];
  }
}
