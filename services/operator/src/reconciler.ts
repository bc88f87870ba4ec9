import { isDeepStrictEqual } from "node:util";
import type { Check, CheckOwner, CheckSet, CheckSpec } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import type { ProberStatus } from "@picket/bus/probers";
import type { Document } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { pause, Wakeup } from "@picket/service/tasks";
import {
  type FindTargets,
  type FoundTargets,
  notesOn,
  queryOf,
  type TargetQuery,
  unaccountedFor,
} from "./discovery.ts";
import { type KnownModules, ModuleVersions } from "./module-versions.ts";
import { NamespaceUsage, sizeOfStored, usageOf } from "./namespace-usage.ts";
import { abridge, locate, type ProbeNote } from "./notes.ts";
import { type ParsedProbe, parseProbe, textAt } from "./parse/probe.ts";
import type { ScrapeJob } from "./parse/scrape-job.ts";
import type { CheckSize } from "./plan/limits.ts";
import { createPlanner, type Planner, type ProbePlan } from "./plan/plan.ts";
import { Planning, refusalFor } from "./plan/planning.ts";
import { reusableChecks } from "./plan/reuse.ts";
import { checkToPublish, digestRules, type PlannedCheck, seriesOf } from "./plan/target-resolver.ts";
import { ProberModules } from "./prober-modules.ts";
import type { ProbeReports } from "./reports.ts";
import type { RouteQuery, RoutingKind } from "./routes/routes.ts";
import { SeriesClaims } from "./series-claims.ts";
import { isTeamNamespace, type ProbeSettings } from "./settings.ts";

/** The pause between passes lets a burst of changes share one. */
const REST_MS = 50;
/** After this long, a pass leaves the rest to the next, so that the Lease is renewed and other changes are seen. */
const PASS_MS = 1000;
const NOTHING: ReadonlySet<string> = new Set();

interface TrackedProbe {
  probe: ParsedProbe;
  /** Probes in files have no age, and go in the order in which they were read. */
  readonly createdMs: number;
  /** Its last valid version, if this process has seen one. */
  readonly valid?: { readonly job: ScrapeJob; readonly planner: Planner };
  /** While it has no plan, its stored checks stay as they are. */
  plan?: ProbePlan;
  /** What its discovery said beside the targets, when it was last planned. */
  found?: Omit<FoundTargets, "groups">;
  /** What came of planning and publishing, abridged. */
  notes: readonly ProbeNote[];
}

/** A job of Prometheus's also depends on `global`, which may be in another file. */
function isSameVersion(earlier: ParsedProbe, later: ParsedProbe): boolean {
  return earlier.document.value === later.document.value && isDeepStrictEqual(earlier.job, later.job);
}

/** Keeps the checks equal to what the Probes ask for. A watcher tells it of changes, and `run` does the work. */
export class ProbeReconciler {
  readonly #checks: CheckSet;
  readonly #reports: ProbeReports;
  readonly #settings: ProbeSettings;
  readonly #teamModules: KnownModules;
  readonly #versions: ModuleVersions;
  readonly #usage: NamespaceUsage;
  readonly #probes = new Map<string, TrackedProbe>();
  readonly #claims = new SeriesClaims();
  readonly #modules = new ProberModules();
  readonly #dirty = new Map<string, CheckOwner>();
  /** Probes that need more than one turn, in the order in which they get their next. */
  readonly #plannings = new Map<string, Planning>();
  /** The series that each Probe waits for another to give up. */
  readonly #blocked = new Map<string, readonly string[]>();
  /** Probes that wait for room in their namespace's limits. */
  readonly #overLimit = new Map<string, CheckOwner>();
  /** Probes whose routes have not been listed yet. */
  readonly #undiscovered = new Map<string, CheckOwner>();
  readonly #wakeup = new Wakeup();
  /** How many of the Probes the watcher has been able to read. */
  #read: "nothing" | "some" | "all" = "nothing";

  constructor(checks: CheckSet, reports: ProbeReports, settings: ProbeSettings, teamModules: KnownModules) {
    this.#checks = checks;
    this.#reports = reports;
    this.#settings = settings;
    this.#teamModules = teamModules;
    this.#versions = new ModuleVersions(checks, teamModules);
    this.#usage = new NamespaceUsage(settings.namespaceLimits ?? []);
    for (const owner of checks.owners()) {
      this.#claimStored(owner);
      if (!isTeamNamespace(owner.namespace, settings)) continue;
      this.#recordUsage(owner, Array.from(checks.checksOf(owner).values(), sizeOfStored));
    }
  }

  /** Whether every Probe that has been set has also been reported on. */
  get isIdle(): boolean {
    return this.#dirty.size + this.#plannings.size === 0;
  }

  get settings(): ProbeSettings {
    return this.#settings;
  }

  /** The checks that are published for it, which may be from before a restart. */
  checksOf(owner: CheckOwner): ReadonlyMap<string, Check> {
    return this.#checks.checksOf(owner);
  }

  /** Sets what the watcher cannot read at present. */
  setWatcherFaults(faults: readonly Fault[]): void {
    this.#reports.setWatcherFaults(faults);
  }

  /** Without a document, it deletes the Probe. */
  setProbe(owner: CheckOwner, document: Document | undefined): void {
    this.setParsed(owner, document && parseProbe(document, this.#settings));
  }

  /** The same for any source of a scrape job. */
  setParsed(owner: CheckOwner, probe: ParsedProbe | undefined): void {
    const key = keyOf(owner);
    const earlier = this.#probes.get(key);
    if (earlier && probe && isSameVersion(earlier.probe, probe)) {
      // It has only moved within its file.
      earlier.probe = probe;
      if (this.#isSettled(key)) this.#report(earlier);
      return;
    }
    if (probe) {
      const { job } = probe;
      const valid = job ? { job, planner: this.#plannerFor(job, earlier) } : earlier?.valid;
      const createdMs = Date.parse(textAt(probe.document, "metadata", "creationTimestamp")) || 0;
      this.#probes.set(key, { probe, createdMs, valid, notes: [] });
    } else {
      this.#probes.delete(key);
    }
    this.#plannings.delete(key);
    this.#blocked.delete(key);
    this.#overLimit.delete(key);
    this.#undiscovered.delete(key);
    this.#markDirty(owner);
  }

  /**
   * Says that every Probe has been set, so stored checks of any other belong to one that was deleted meanwhile. If a
   * part of them cannot be read, `mayBeUnread` says which Probes may be there. Those keep their checks.
   */
  markComplete(mayBeUnread?: (owner: CheckOwner) => boolean): void {
    for (const owner of this.#checks.owners()) {
      if (!this.#probes.has(keyOf(owner)) && !mayBeUnread?.(owner)) this.#markDirty(owner);
    }
    if (this.#read !== "all") this.#read = mayBeUnread ? "some" : "all";
    this.#wakeup.wake();
  }

  /** The routes that the Probe's last valid version asks for, if any. */
  routeQueryOf(owner: CheckOwner): RouteQuery | undefined {
    const source = this.#probes.get(keyOf(owner))?.valid?.job.source;
    return source?.type === "routes" ? source : undefined;
  }

  /** With no namespace, objects in any may have changed. */
  routesChanged(kind: RoutingKind, namespace?: string): void {
    this.targetsChanged((query) => {
      if (query.type !== "routes" || !query.kinds.includes(kind === "Gateway" ? "HTTPRoute" : kind)) return false;
      return kind === "Gateway" || namespace === undefined || (query.namespaces?.includes(namespace) ?? true);
    });
  }

  /** Plans again the Probes whose discovery may now find something else. */
  targetsChanged(isAffected: (query: TargetQuery) => boolean): void {
    for (const { probe, valid } of this.#probes.values()) {
      const query = valid && queryOf(valid.job);
      if (query && isAffected(query)) this.#markDirty(probe.owner);
    }
  }

  /** Publishes again the checks of the namespace that now mean another module, or another version of one. */
  modulesChanged(namespace: string): void {
    for (const { probe } of this.#probes.values()) {
      if (probe.owner.namespace === namespace && this.#versions.hasOutdated(probe.owner)) this.#markDirty(probe.owner);
    }
  }

  /** Asks again for the routes of the Probes that still wait for theirs. */
  retryDiscovery(): void {
    for (const owner of this.#undiscovered.values()) this.#markDirty(owner);
  }

  setProbers(probers: readonly ProberStatus[]): void {
    const hasChanged = this.#modules.update(probers);
    if (!hasChanged) return;
    for (const [key, tracked] of this.#probes) if (this.#isSettled(key)) this.#report(tracked);
  }

  async run(findTargets: FindTargets, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      this.reconcile(findTargets);
      await pause(REST_MS, signal);
      if (this.isIdle) await this.#wakeup.wait(signal);
    }
  }

  /** One pass over what has changed. Series are released before any is claimed, so a renamed Probe keeps its own. */
  reconcile(findTargets: FindTargets): void {
    let released = this.#removeDeleted();
    const planned = this.#planChanged(findTargets);
    for (const [key, { plan }] of planned) {
      const hasReleased = plan !== undefined && this.#claims.releaseExcept(key, plan.checks);
      released ||= hasReleased;
    }
    for (const [key, wanted] of released ? this.#blocked : []) {
      const tracked = this.#probes.get(key);
      if (tracked?.plan && wanted.some((series) => !this.#claims.holderOf(series))) planned.set(key, tracked);
    }
    for (const tracked of [...planned.values()].sort((a, b) => a.createdMs - b.createdMs)) {
      const { probe, plan, found } = tracked;
      if (plan)
        tracked.notes = abridge([...notesOn(plan, found), ...this.#publish(probe.owner, plan, found?.isPartial)]);
      else this.#versions.update(probe.owner);
      this.#report(tracked);
    }
    if (this.#read !== "nothing") this.#checks.markComplete(this.#read === "all" ? this.#unknownOwners() : "any");
  }

  #plannerFor(job: ScrapeJob, earlier: TrackedProbe | undefined): Planner {
    const known = earlier?.valid && reusableChecks(earlier.valid.job, earlier.plan?.checks.values() ?? [], job);
    return createPlanner(job, this.#settings, known);
  }

  #isSettled(key: string): boolean {
    return !this.#dirty.has(key) && !this.#plannings.has(key);
  }

  #markDirty(owner: CheckOwner): void {
    this.#dirty.set(keyOf(owner), owner);
    this.#wakeup.wake();
  }

  /** Readers must not take a Probe that is invalid, or waits for its routes, for one that has no targets. */
  #unknownOwners(): CheckOwner[] {
    const isUnknown = ({ probe, plan, found }: TrackedProbe): boolean =>
      plan ? found?.isPartial === true : this.#checks.checksOf(probe.owner).size === 0;
    return [...this.#probes.values()].filter(isUnknown).map(({ probe }) => probe.owner);
  }

  /** Says whether that released any series. */
  #removeDeleted(): boolean {
    let released = false;
    for (const [key, owner] of this.#dirty) {
      if (this.#probes.has(key)) continue;
      this.#dirty.delete(key);
      this.#checks.set(owner, []);
      this.#recordUsage(owner, []);
      this.#reports.forget(owner);
      const hasReleased = this.#claims.releaseExcept(key, NOTHING);
      released ||= hasReleased;
    }
    return released;
  }

  /** Gives a turn to one of the slow Probes, and to those that have changed. Returns the ones that are done. */
  #planChanged(findTargets: FindTargets): Map<string, TrackedProbe> {
    const trackedOf = (key: string): TrackedProbe => this.#probes.get(key) as TrackedProbe;
    const done = new Map<string, TrackedProbe>();
    const giveTurn = (key: string, planning: Planning): void => {
      const result = planning.takeTurn();
      // One that needs another turn goes to the end of the line.
      this.#plannings.delete(key);
      if (!result) return void this.#plannings.set(key, planning);
      const tracked = trackedOf(key);
      tracked.plan = result.plan;
      tracked.notes = result.refusal ? [result.refusal] : [];
      done.set(key, tracked);
    };
    const [slow] = this.#plannings;
    if (slow) giveTurn(...slow);
    const changed = [...this.#dirty.keys()].filter((key) => !this.#plannings.has(key) && !done.has(key));
    const endMs = performance.now() + PASS_MS;
    for (const key of changed.sort((a, b) => trackedOf(a).createdMs - trackedOf(b).createdMs)) {
      this.#dirty.delete(key);
      const planning = this.#beginPlanning(key, trackedOf(key), findTargets);
      if (planning) giveTurn(key, planning);
      else done.set(key, trackedOf(key));
      if (performance.now() > endMs) break;
    }
    return done;
  }

  #beginPlanning(key: string, tracked: TrackedProbe, findTargets: FindTargets): Planning | undefined {
    if (!tracked.valid) return undefined;
    const query = queryOf(tracked.valid.job);
    const { groups, ...found } = query ? findTargets(query) : { groups: [] };
    const { error } = found;
    tracked.found = found;
    this.#undiscovered.delete(key);
    if (groups) return new Planning(tracked.valid.planner(groups));
    this.#undiscovered.set(key, tracked.probe.owner);
    tracked.plan = undefined;
    tracked.notes = error ? [{ reason: "DiscoveryFailed", path: ["spec", "targets", "ingress"], message: error }] : [];
    return undefined;
  }

  #publish(owner: CheckOwner, { checks, limits }: ProbePlan, isPartial = false): ProbeNote[] {
    const key = keyOf(owner);
    const team = isTeamNamespace(owner.namespace, this.#settings) ? owner.namespace : undefined;
    const sizes = Array.from(team ? checks.values() : [], ({ size }) => size);
    const excess = team && this.#usage.explainExcess(team, key, usageOf(sizes));
    if (excess) {
      this.#overLimit.set(key, owner);
      return this.#keepStored(owner, { reason: "NamespaceLimit", path: ["spec", "targets"], message: excess });
    }
    this.#overLimit.delete(key);
    const granted: CheckSpec[] = [];
    const lost: PlannedCheck[] = [];
    for (const planned of checks.values()) {
      const isClaimed = this.#claims.claim(key, planned.series);
      if (isClaimed)
        granted.push(checkToPublish(planned, limits, this.#versions.referenceFor(owner, planned.check.task)));
      else lost.push(planned);
    }
    const wanted = lost.map(({ series }) => series);
    if (wanted.length > 0) this.#blocked.set(key, wanted);
    else this.#blocked.delete(key);
    try {
      this.#checks.set(
        owner,
        isPartial ? [...granted, ...unaccountedFor(this.checksOf(owner).values(), granted)] : granted,
      );
      if (isPartial) this.#holdStored(owner);
      this.#recordUsage(owner, sizes);
      return lost.map((check) => this.#claims.collisionNote(check, team));
    } catch (error) {
      return this.#keepStored(owner, refusalFor(error));
    }
  }

  /** Leaves the Probe's last good version running. */
  #keepStored(owner: CheckOwner, refusal: ProbeNote): ProbeNote[] {
    this.#claims.releaseExcept(keyOf(owner), NOTHING);
    this.#holdStored(owner);
    return [refusal];
  }

  /** Checks that run without a plan still hold their series, and follow their ProbeModules. */
  #holdStored(owner: CheckOwner): void {
    this.#claimStored(owner);
    this.#versions.update(owner);
  }

  #claimStored(owner: CheckOwner): void {
    for (const { labels, metricRelabelings } of this.#checks.checksOf(owner).values()) {
      this.#claims.claim(keyOf(owner), seriesOf(labels, digestRules(metricRelabelings)));
    }
  }

  #recordUsage(owner: CheckOwner, sizes: readonly CheckSize[]): void {
    const hasMadeRoom = this.#usage.set(owner.namespace, keyOf(owner), usageOf(sizes));
    for (const waiting of hasMadeRoom ? this.#overLimit.values() : []) {
      if (waiting.namespace === owner.namespace) this.#markDirty(waiting);
    }
  }

  #report({ probe, notes }: TrackedProbe): void {
    const checks = this.#checks.checksOf(probe.owner);
    const teamModules = this.#teamModules.namesIn(probe.owner.namespace);
    const unknown = new Map<string, ProbeNote | undefined>();
    for (const { location, task } of checks.values()) {
      const id = JSON.stringify([location, task.module, task.tenant]);
      if (!unknown.has(id)) unknown.set(id, this.#modules.noteOn(location, task, teamModules));
    }
    const all = [...notes, ...abridge([...unknown.values()].flatMap((note) => note ?? []))];
    this.#reports.update(
      probe,
      [...probe.diagnostics, ...all.map((note) => locate(probe.document, note, probe.fields))],
      checks.size,
    );
  }
}
