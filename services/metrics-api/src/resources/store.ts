import type { ContainerUsage, MeasuredUsage, NodeUsage, PodUsage, PressureShares, ServiceUsage } from "@picket/api";
import type { Labels } from "@picket/exposition";
import { type KnownContainer, type NodeReport, nameCgroups, type UnitReport } from "@picket/exposition/cadvisor";
import type { CgroupReading } from "@picket/proto/sweep";
import { mapLazily } from "../lists.ts";
import { type ObjectDirectory, type PodRecord, UNLISTED_NODE } from "./directory.ts";
import type { NodeHistory, ReadingSpan } from "./history.ts";
import type { IndexedUnit } from "./inventory.ts";
import { KUBELET_FRESH_MS, type KubeletHistory } from "./kubelets/history.ts";
import type { NodeHistories } from "./node-histories.ts";
import { combine, measure, networkOf, pressureOf } from "./rates.ts";

/** Asked before anything is computed, so a narrow selection is cheap. */
export type UsageFilter = (object: { readonly name: string; readonly labels: Labels }) => boolean;

export interface UsageInputs {
  readonly histories: NodeHistories;
  /** By node. Only the kubelets that are being asked have one. */
  readonly answers: ReadonlyMap<string, KubeletHistory>;
  readonly directory: ObjectDirectory;
}

/**
 * What nodes and pods use now, worked out when it is asked for: from the agents' sweeps, or else from the kubelets'
 * answers, and never from both. Whatever has no fresh and complete measurement is left out, and so is whatever the
 * directory does not know. Lists are sorted by namespace, then name.
 */
export class UsageStore {
  readonly #histories: NodeHistories;
  readonly #answers: ReadonlyMap<string, KubeletHistory>;
  readonly #directory: ObjectDirectory;
  readonly #toTimestampMs: (localMs: number) => number;

  constructor({ histories, answers, directory }: UsageInputs, toTimestampMs: (localMs: number) => number) {
    this.#histories = histories;
    this.#answers = answers;
    this.#directory = directory;
    this.#toTimestampMs = toTimestampMs;
  }

  node(name: string): NodeUsage | undefined {
    return this.#directory.node(name) && this.machine(name);
  }

  nodes(filter?: UsageFilter): NodeUsage[] {
    return this.machines((node) => this.#directory.node(node.name) !== undefined && filter?.(node) !== false);
  }

  /** Like `nodes`, with the machines that have an agent and are no Node of the cluster. */
  machines(filter: UsageFilter): NodeUsage[] {
    const isWanted = (name: string): boolean => filter({ name, labels: this.#directory.node(name)?.labels ?? {} });
    return this.freshNodes().flatMap((name) => (isWanted(name) && this.machine(name)) || []);
  }

  /** The names of the machines whose agent or kubelet has been heard lately. */
  freshNodes(): string[] {
    const answering = [...this.#answers.keys()].filter((name) => this.#kubeletOf(name));
    return [...new Set([...this.#histories.list().map(([name]) => name), ...answering])].sort();
  }

  machine(name: string): NodeUsage | undefined {
    const measurement =
      this.#measureRoot(this.#histories.get(name)) ??
      this.#stamp(this.#kubeletOf(name)?.node(this.#histories.nowMs())) ??
      this.#measureRoot(this.#duringHandover(name));
    if (!measurement) return undefined;
    const { uid, labels, allocatable } = this.#directory.node(name) ?? UNLISTED_NODE;
    const machine = this.#histories.last(name)?.inventory?.machine;
    const cpuCores = allocatable.cpuCores || machine?.cpuCores || undefined;
    const memoryBytes = allocatable.memoryBytes || machine?.memoryBytes || undefined;
    return { name, uid, labels, allocatable: { cpuCores, memoryBytes }, ...measurement };
  }

  pod(namespace: string, name: string): PodUsage | undefined {
    const record = this.#directory.pod(namespace, name);
    return record && this.#pod(record);
  }

  pods(namespace: string | undefined, filter?: UsageFilter): PodUsage[] {
    return [...this.eachPod(namespace, filter)];
  }

  /** Measures each pod only when it is read. All the pods of a large cluster at once would take hundreds of megabytes. */
  eachPod(namespace: string | undefined, filter?: UsageFilter): Iterable<PodUsage> {
    return mapLazily(this.#directory.pods(namespace), (record) =>
      filter?.(record) === false ? undefined : this.#pod(record),
    );
  }

  podsOn(node: string): PodUsage[] {
    return this.#directory.podsOn(node).flatMap((record) => this.#pod(record) ?? []);
  }

  /** The ids of a pod's running containers of which its node's agent reports no cgroup, or an empty one. */
  unseenContainers(record: PodRecord): string[] {
    const history = this.#histories.get(record.node);
    const indexed = locate(history, record);
    const members = nameCgroups(indexed?.unit.cgroups ?? [], record.containers);
    const isSeen = (name: string): boolean => {
      const index = members.findIndex(({ container, live }) => live && container === name);
      return indexed !== undefined && index >= 0 && isInUse(history?.reading(indexed, index));
    };
    return runningIn(record).flatMap(({ id, name }) => (isSeen(name) ? [] : id));
  }

  /** Sorted by node, then name. */
  services(filter: UsageFilter): ServiceUsage[] {
    return this.#histories.list().flatMap(([node]) => this.servicesOn(node, filter));
  }

  servicesOn(node: string, filter?: UsageFilter): ServiceUsage[] {
    const history = this.#histories.get(node);
    return this.#unitsOn(node)
      .flatMap((indexed): ServiceUsage[] => {
        const { kind, name, cgroups } = indexed.unit;
        const isService = (kind === "service" || kind === "container") && !cgroups[0]?.ended;
        if (!history || !isService || filter?.({ name, labels: {} }) === false) return [];
        const measurement = this.#measure(history, history.span(indexed, 0));
        return measurement ? [{ node, kind, name, ...measurement }] : [];
      })
      .sort(byName);
  }

  /** What `/metrics/cadvisor` is written from. */
  reports(): NodeReport[] {
    return this.#histories.list().flatMap(([name, history]) => {
      if (!history.inventory) return [];
      const units = (): UnitReport[] => this.#unitsOn(name).flatMap((indexed) => this.#report(name, history, indexed));
      return { name, machine: history.inventory.machine, seenAtMs: this.#toTimestampMs(history.sentAtMs), units };
    });
  }

  #unitsOn(node: string): IndexedUnit[] {
    return this.#histories.get(node)?.inventory?.units() ?? [];
  }

  #recordOf({ kind, uid, namespace, name }: IndexedUnit["unit"]): PodRecord | undefined {
    return kind === "pod" ? (this.#directory.podByCgroupUid(uid) ?? this.#directory.pod(namespace, name)) : undefined;
  }

  #measure(history: NodeHistory, span: ReadingSpan | undefined): MeasuredUsage | undefined {
    return span && measure(span, this.#toTimestampMs(history.localMs(span.to.monotonicMs)));
  }

  #measureRoot(history: NodeHistory | undefined): MeasuredUsage | undefined {
    const root = history?.inventory?.unit("/");
    return history && root && this.#measure(history, history.span(root, 0));
  }

  /** Moves a kubelet's measurement from local time to the bus's clock. */
  #stamp(usage: MeasuredUsage | undefined): MeasuredUsage | undefined {
    return usage && { ...usage, timestampMs: Math.round(this.#toTimestampMs(usage.timestampMs)) };
  }

  #kubeletOf(node: string): KubeletHistory | undefined {
    const kubelet = this.#answers.get(node);
    return kubelet?.isFresh(this.#histories.nowMs()) ? kubelet : undefined;
  }

  /**
   * A silent agent's last sweeps, while its kubelet answers. A kubelet's first rate can take longer than sweeps stay
   * fresh, so they stand in until then, with their own timestamps, and for no longer than a kubelet's answer would.
   */
  #duringHandover(node: string): NodeHistory | undefined {
    const history = this.#kubeletOf(node) && this.#histories.last(node);
    return history && this.#histories.nowMs() - history.sentAtMs <= KUBELET_FRESH_MS ? history : undefined;
  }

  /** Only the node that the pod is bound to is heard, so what any other says of the pod never counts. */
  #pod(record: PodRecord): PodUsage | undefined {
    const ofAgent = this.#podOfAgent(this.#histories.get(record.node), record);
    if (ofAgent) return ofAgent;
    const listed = this.#kubeletOf(record.node)?.containers(record.uid, this.#histories.nowMs()) ?? [];
    if (listed.length === 0) return undefined;
    return this.#podOfKubelet(listed, record) ?? this.#podOfAgent(this.#duringHandover(record.node), record);
  }

  #podOfAgent(history: NodeHistory | undefined, record: PodRecord): PodUsage | undefined {
    const indexed = locate(history, record);
    if (!history || !indexed) return undefined;
    const containers: ContainerUsage[] = [];
    let own: ReadingSpan | undefined;
    let network: MeasuredUsage["network"];
    for (const [index, { cgroup, container, live }] of nameCgroups(indexed.unit.cgroups, record.containers).entries()) {
      if (!live) continue;
      const span = history.span(indexed, index);
      network ??= span && networkOf(span);
      if (cgroup.containerId === "") own = span;
      if (container === "") continue;
      const measurement = isInUse(span?.to) && this.#measure(history, span);
      if (!measurement) return undefined;
      containers.push({ name: container, ...measurement, network: undefined });
    }
    const pod = podOf(record, containers, own && pressureOf(own));
    return pod && { ...pod, oomKills: Math.max(pod.oomKills ?? 0, own?.to.oomKills ?? 0), network };
  }

  #podOfKubelet(listed: ReturnType<KubeletHistory["containers"]>, record: PodRecord): PodUsage | undefined {
    const containers: ContainerUsage[] = [];
    for (const [name, usage] of listed) {
      const hasEnded = record.containers.every((run) => run.name !== name || run.ended);
      if (hasEnded) continue;
      const measurement = this.#stamp(usage);
      if (!measurement) return undefined;
      containers.push({ name, ...measurement });
    }
    return podOf(record, containers);
  }

  /** None for a pod that is bound to another node. */
  #report(node: string, history: NodeHistory, indexed: IndexedUnit): UnitReport[] {
    const { unit } = indexed;
    const record = this.#recordOf(unit);
    if (record && record.node !== node) return [];
    const isLeftover =
      record !== undefined && record.cgroupUid !== unit.uid && locate(history, record)?.key !== indexed.key;
    const members = nameCgroups(unit.cgroups, record?.containers).flatMap((member, index) => {
      const reading = history.reading(indexed, index);
      return reading ? { ...member, live: member.live && !isLeftover, reading } : [];
    });
    const { namespace, name } = record ?? unit;
    return [{ kind: unit.kind, namespace: unit.kind === "pod" ? namespace : "", name, members }];
  }
}

function locate(history: NodeHistory | undefined, { cgroupUid, containers }: PodRecord): IndexedUnit | undefined {
  const inventory = history?.inventory;
  return inventory?.unit(cgroupUid) ?? inventory?.unitWith(containers.map(({ id }) => id));
}

/** A sandbox runs its containers elsewhere, and may leave an empty cgroup for each. */
function isInUse(reading: CgroupReading | undefined): boolean {
  return Boolean(reading?.cpu && reading.memory?.workingSetBytes);
}

function runningIn({ containers }: PodRecord): KnownContainer[] {
  return containers.filter(({ id, ended }) => id !== "" && !ended);
}

/** Undefined if a running container is missing: the sum would tell an autoscaler that the pod is less busy than it is. */
function podOf(record: PodRecord, containers: ContainerUsage[], pressure?: PressureShares): PodUsage | undefined {
  const isWhole = runningIn(record).every((run) => containers.some(({ name }) => name === run.name));
  if (containers.length === 0 || !isWhole) return undefined;
  const { namespace, name, uid, node, labels } = record;
  return { namespace, name, uid, node, labels, ...combine(containers, pressure), containers: containers.sort(byName) };
}

function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
