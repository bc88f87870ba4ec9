import { type CheckSet, CheckTooLargeError, type Owner } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import type { ProberStatus } from "@picket/bus/probers";
import type { Document } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { pause, Wakeup } from "@picket/tasks";
import { collision, SeriesClaims } from "./claims.ts";
import type { Job } from "./job.ts";
import { Modules } from "./modules.ts";
import { abridge, type Finding, locate } from "./notes.ts";
import { createPlanner, type Plan, type Planner } from "./plan.ts";
import { type Probe, readProbe, textAt } from "./probe.ts";
import type { Reports } from "./reports.ts";
import type { RouteQuery, RoutingKind, TargetGroup } from "./routes.ts";
import type { ProbeSettings } from "./settings.ts";
import { checkToPublish, seriesOf, type Target } from "./targets.ts";

/** Lets a burst of changes share one pass. */
const REST_MS = 50;
const NOTHING: ReadonlySet<string> = new Set();

/** The routes for a query, or, until they have been read, why not if there is a reason. */
export type FindRoutes = (query: RouteQuery) => { groups?: readonly TargetGroup[]; error?: string };

interface Entry {
  readonly probe: Probe;
  /** Of its last valid version, if this process has seen one. */
  readonly good?: { readonly job: Job; readonly planner: Planner };
  /** Without one, whatever checks it has stay as they are. */
  plan?: Plan;
  /** What came of planning and publishing. */
  findings: readonly Finding[];
}

/** Keeps the checks equal to what the Probes ask for. A source tells it of changes; `run` does the work. */
export class Reconciler {
  readonly #checks: CheckSet;
  readonly #reports: Reports;
  readonly #settings: ProbeSettings;
  readonly #entries = new Map<string, Entry>();
  readonly #claims = new SeriesClaims();
  readonly #modules = new Modules();
  readonly #dirty = new Map<string, Owner>();
  /** Probes that wait for another to give up a series. */
  readonly #blocked = new Set<string>();
  readonly #wakeup = new Wakeup();
  #complete = false;

  constructor(checks: CheckSet, reports: Reports, settings: ProbeSettings) {
    this.#checks = checks;
    this.#reports = reports;
    this.#settings = settings;
    for (const owner of checks.owners()) this.#claimStored(owner);
  }

  /** Whether every Probe that has been set has also been reported on. */
  get isIdle(): boolean {
    return this.#dirty.size === 0;
  }

  /** What the source cannot read at present. */
  setSourceFaults(faults: readonly Fault[]): void {
    this.#reports.setSourceFaults(faults);
  }

  /** Undefined deletes the Probe. */
  setProbe(owner: Owner, document: Document | undefined): void {
    const key = keyOf(owner);
    if (document) {
      const probe = readProbe(document, this.#settings);
      const { job } = probe;
      const good = job ? { job, planner: createPlanner(job, this.#settings) } : this.#entries.get(key)?.good;
      this.#entries.set(key, { probe, good, findings: [] });
    } else {
      this.#entries.delete(key);
    }
    this.#touch(owner);
  }

  /** Says that every Probe has been set, so stored checks of any other belong to one that was deleted meanwhile. */
  markComplete(): void {
    for (const owner of this.#checks.owners()) if (!this.#entries.has(keyOf(owner))) this.#touch(owner);
    this.#complete = true;
    this.#wakeup.wake();
  }

  /** With no namespace, objects in any may have changed. */
  routesChanged(kind: RoutingKind, namespace?: string): void {
    for (const { probe, good } of this.#entries.values()) {
      const source = good?.job.source;
      if (source?.type !== "routes" || !source.kinds.includes(kind === "Gateway" ? "HTTPRoute" : kind)) continue;
      const isNear = kind === "Gateway" || namespace === undefined || (source.namespaces?.includes(namespace) ?? true);
      if (isNear) this.#touch(probe.owner);
    }
  }

  setProbers(probers: readonly ProberStatus[]): void {
    if (!this.#modules.update(probers)) return;
    for (const [key, entry] of this.#entries) if (!this.#dirty.has(key)) this.#report(entry);
  }

  async run(findRoutes: FindRoutes, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      this.reconcile(findRoutes);
      await pause(REST_MS, signal);
      await this.#wakeup.wait(signal);
    }
  }

  /** One pass over what has changed. Series are released before any is claimed, so a renamed Probe meets no rival. */
  reconcile(findRoutes: FindRoutes): void {
    const keys = new Set(this.#dirty.keys());
    let released = false;
    for (const [key, owner] of this.#dirty) {
      const entry = this.#entries.get(key);
      if (entry) this.#plan(entry, findRoutes);
      else this.#remove(owner);
      const wanted = entry ? entry.plan?.targets : NOTHING;
      if (wanted && this.#claims.keepOnly(key, wanted)) released = true;
    }
    this.#dirty.clear();
    if (released) for (const key of this.#blocked) keys.add(key);
    const entries = [...keys].flatMap((key) => this.#entries.get(key) ?? []);
    for (const entry of entries.sort(olderFirst)) {
      if (entry.plan) entry.findings = [...entry.plan.findings, ...this.#publish(entry.probe.owner, entry.plan)];
      this.#report(entry);
    }
    // Readers must not take a Probe that still waits for its routes for one that has no targets.
    if (this.#complete && ![...this.#entries.values()].some(({ good, plan }) => good && !plan)) {
      this.#checks.markComplete();
    }
  }

  #touch(owner: Owner): void {
    this.#dirty.set(keyOf(owner), owner);
    this.#wakeup.wake();
  }

  #plan(entry: Entry, findRoutes: FindRoutes): void {
    if (!entry.good) return;
    const { source } = entry.good.job;
    const { groups, error } = source.type === "routes" ? findRoutes(source) : { groups: [], error: undefined };
    entry.plan = groups && entry.good.planner(groups);
    entry.findings = error ? [{ reason: "DiscoveryFailed", path: ["spec", "targets", "ingress"], message: error }] : [];
  }

  #remove(owner: Owner): void {
    this.#checks.set(owner, []);
    this.#blocked.delete(keyOf(owner));
    this.#reports.forget(owner);
  }

  #publish(owner: Owner, { targets, limits }: Plan): Finding[] {
    const key = keyOf(owner);
    const granted: Target[] = [];
    const findings: Finding[] = [];
    for (const target of targets.values()) {
      if (this.#claims.claim(key, target.series)) granted.push(target);
      else findings.push(collision(target, this.#claims.holderOf(target.series) ?? ""));
    }
    if (findings.length > 0) this.#blocked.add(key);
    else this.#blocked.delete(key);
    try {
      this.#checks.set(
        owner,
        granted.map((target) => checkToPublish(target, limits)),
      );
      return findings;
    } catch (error) {
      if (!(error instanceof CheckTooLargeError)) throw error;
      this.#claims.keepOnly(key, NOTHING);
      this.#claimStored(owner);
      return [{ reason: "InvalidProbe", path: ["spec"], message: error.message }];
    }
  }

  #claimStored(owner: Owner): void {
    for (const { labels, metricRelabelings } of this.#checks.checksOf(owner).values()) {
      this.#claims.claim(keyOf(owner), seriesOf(labels, metricRelabelings));
    }
  }

  #report({ probe, findings }: Entry): void {
    const checks = this.#checks.checksOf(probe.owner);
    const unknown = new Map<string, Finding | undefined>();
    for (const { location, task } of checks.values()) {
      const id = JSON.stringify([location, task.module]);
      if (!unknown.has(id)) unknown.set(id, this.#modules.check(location, task));
    }
    const all = abridge([...findings, ...[...unknown.values()].flatMap((finding) => finding ?? [])]);
    this.#reports.update(
      probe,
      [...probe.notes, ...all.map((finding) => locate(probe.document, finding))],
      checks.size,
    );
  }
}

/** Probes in files have no age, and go in the order in which they were read. */
function olderFirst(a: Entry, b: Entry): number {
  const createdMs = ({ probe }: Entry): number =>
    Date.parse(textAt(probe.document, "metadata", "creationTimestamp")) || 0;
  return createdMs(a) - createdMs(b);
}
