import type { Fault } from "@picket/bus/faults";
import { documentOf, formatDiagnostic } from "@picket/documents";
import { type ConditionState, conditionState } from "@picket/kinds/conditions";
import type { Kind, ObjectOf } from "@picket/kinds/define";
import { MAINTENANCE_WINDOWS } from "@picket/kinds/maintenance-window";
import { readObject } from "@picket/kinds/read";
import { RECEIVERS } from "@picket/kinds/receiver";
import { Informer, isStatus, type Kube, keyOf, shortenMessage } from "@picket/kube";
import { Reconciliation } from "@picket/kube/controller";
import { ensureCrd } from "@picket/kube/crd";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { runTogether } from "@picket/service/tasks";
import {
  type DeclaredObject,
  type DeclaredReceiver,
  type DeclaredWindow,
  invalidObject,
  type ObjectSource,
} from "./objects.ts";

/** What an object's status should say. */
export interface ObjectReport {
  readonly ready: ConditionState;
  readonly fields?: object;
}

/** The Receivers and MaintenanceWindows of a cluster. */
export class ClusterObjects implements ObjectSource {
  readonly ofReceivers: WatchedKind<typeof RECEIVERS>;
  readonly ofWindows: WatchedKind<typeof MAINTENANCE_WINDOWS>;

  constructor(kube: Kube, log: Logger) {
    this.ofReceivers = new WatchedKind(kube, log, RECEIVERS);
    this.ofWindows = new WatchedKind(kube, log, MAINTENANCE_WINDOWS);
  }

  get loaded(): boolean {
    return this.ofReceivers.loaded && this.ofWindows.loaded;
  }

  get receivers(): DeclaredReceiver[] {
    return this.ofReceivers.objects;
  }

  get windows(): DeclaredWindow[] {
    return this.ofWindows.objects;
  }

  get faults(): Fault[] {
    return [...this.ofReceivers.faults, ...this.ofWindows.faults];
  }

  run(signal: AbortSignal): Promise<void> {
    return runTogether([(running) => this.ofReceivers.run(running), (running) => this.ofWindows.run(running)], signal);
  }
}

class WatchedKind<K extends Kind> {
  readonly #kube: Kube;
  readonly #log: Logger;
  readonly #kind: K;
  readonly #informer: Informer<ObjectOf<K>>;
  readonly #objects = new Map<string, DeclaredObject<ObjectOf<K>["spec"]>>();
  readonly #invalid = new Map<string, Fault>();
  #crdError: string | undefined;
  #statusError: string | undefined;

  constructor(kube: Kube, log: Logger, kind: K) {
    this.#kube = kube;
    this.#log = log;
    this.#kind = kind;
    this.#informer = new Informer(kube, kind, log, {
      onChange: (key, after, before) => this.#read(key, after, before),
    });
  }

  get loaded(): boolean {
    return this.#informer.synced;
  }

  get objects(): DeclaredObject<ObjectOf<K>["spec"]>[] {
    return [...this.#objects.values()];
  }

  get faults(): Fault[] {
    const error = this.#informer.error ?? this.#crdError;
    const detail = `it cannot watch ${this.#kind.plural}, so no change to one takes effect: ${error}`;
    const own = error ? [{ kind: "Service", name: "recorder", reason: "cannot_watch", detail }] : [];
    return [...own, ...this.#invalid.values()];
  }

  async run(signal: AbortSignal): Promise<void> {
    const onError = (message: string): void => {
      this.#crdError = message;
    };
    await ensureCrd({ kube: this.#kube, log: this.#log, onError }, this.#kind, signal);
    this.#crdError = undefined;
    await this.#informer.run(signal);
  }

  /** Writes the statuses that differ from what `reportOf` says. Those that it cannot write wait for the next call. */
  async report(
    reportOf: (object: DeclaredObject<ObjectOf<K>["spec"]>) => ObjectReport | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    for (const [key, object] of this.#informer.objects) {
      const invalid = this.#invalid.get(key);
      const declared = this.#objects.get(key);
      const report = invalid
        ? { ready: conditionState(false, "Invalid", invalid.detail) }
        : declared && reportOf(declared);
      if (!report) continue;
      const Ready = { ...report.ready, message: shortenMessage(report.ready.message) };
      try {
        const reconciliation = new Reconciliation(
          { kube: this.#kube, log: this.#log },
          this.#kind,
          { ...object },
          signal,
        );
        await reconciliation.report(report.fields ?? {}, { Ready });
      } catch (error) {
        if (signal.aborted || isStatus(error, 404, 409)) continue;
        const message = describeError(error);
        if (message !== this.#statusError) this.#log.warn({ object: key, error: message }, "cannot write a status");
        this.#statusError = message;
      }
    }
  }

  /** The API server cannot check a schedule, a time zone or a URL in full, so an object may still be invalid here. */
  #read(key: string, after: ObjectOf<K> | undefined, before: ObjectOf<K> | undefined): void {
    const isSame = after?.metadata.uid === before?.metadata.uid;
    if (isSame && JSON.stringify(after?.spec) === JSON.stringify(before?.spec)) return;
    this.#invalid.delete(key);
    if (!after || !isSame) this.#objects.delete(key);
    if (!after) return;
    const { namespace, name } = after.metadata;
    const result = readObject(this.#kind, documentOf(after, `${this.#kind.kind} ${key}`));
    if (result.ok) {
      const isGlobal = namespace === this.#kube.namespace;
      this.#objects.set(key, { id: keyOf(after.metadata), namespace, name, isGlobal, spec: result.value.spec });
    } else {
      this.#invalid.set(
        key,
        invalidObject(this.#kind, namespace, name, result.errors.map(formatDiagnostic).join("; ")),
      );
    }
  }
}
