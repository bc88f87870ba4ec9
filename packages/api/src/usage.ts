import type { ClusterJson } from "./lists.ts";
import { compareNames } from "./wording.ts";

type Labels = Readonly<Record<string, string>>;

/** Shares of the window, from 0 to 1. */
export interface StallShares {
  /** At least one task was waiting for the resource. */
  readonly some: number;
  /** Every task was. */
  readonly full: number;
}

/** A resource is missing where the kernel does not account for its pressure. */
export interface PressureShares {
  readonly cpu?: StallShares;
  readonly memory?: StallShares;
  readonly io?: StallShares;
}

interface Throttling {
  /** The share of CFS periods in which the quota ran out, from 0 to 1. */
  readonly ratio: number;
  readonly secondsPerSecond: number;
}

/** Summed over devices. */
interface DiskRates {
  readonly readBytesPerSecond: number;
  readonly writeBytesPerSecond: number;
}

/** Summed over interfaces. */
export interface NetworkRates {
  readonly receiveBytesPerSecond: number;
  readonly transmitBytesPerSecond: number;
  readonly receivePacketsPerSecond: number;
  readonly transmitPacketsPerSecond: number;
}

/** Rates are averages over the window, and the rest is as of its end. What could not be measured is missing. */
export interface MeasuredUsage {
  /** A kubelet gives only CPU, the working set and swap. */
  readonly measuredBy: "agent" | "kubelet";
  /** The end of the window, on the NATS server's clock. */
  readonly timestampMs: number;
  readonly windowMs: number;
  readonly cpuCores: number;
  readonly cpuLimitCores?: number;
  /** Only under a CPU limit. */
  readonly throttling?: Throttling;
  readonly workingSetBytes: number;
  readonly memoryUsageBytes?: number;
  readonly rssBytes?: number;
  readonly cacheBytes?: number;
  readonly swapBytes?: number;
  readonly memoryLimitBytes?: number;
  /** Includes the kills in containers that have since been replaced. */
  readonly oomKills?: number;
  readonly tasks?: number;
  readonly pressure: PressureShares;
  readonly disk?: DiskRates;
  /** Containers have none of their own. */
  readonly network?: NetworkRates;
}

export interface NodeUsage extends MeasuredUsage {
  readonly name: string;
  /** The Node's; missing without a cluster. */
  readonly uid?: string;
  readonly labels: Labels;
  /** The Node's allocatable amounts, or else the machine's. */
  readonly allocatable: { readonly cpuCores?: number; readonly memoryBytes?: number };
}

export interface ContainerUsage extends MeasuredUsage {
  readonly name: string;
}

/** Sums over its running containers, without the sandbox. The window is the shortest, the throttling the worst. */
export interface PodUsage extends MeasuredUsage {
  readonly namespace: string;
  readonly name: string;
  /** For a static pod in a cluster, the mirror pod's. */
  readonly uid: string;
  readonly node: string;
  /** The Pod's; empty without a cluster. */
  readonly labels: Labels;
  /** At least one, sorted by name. */
  readonly containers: readonly ContainerUsage[];
}

/** Something that runs on a node outside Kubernetes. */
export interface ServiceUsage extends MeasuredUsage {
  readonly node: string;
  /** A systemd service, or a container of Docker or Podman. */
  readonly kind: "service" | "container";
  readonly name: string;
}

/** A node's usage at one time. What the kernel does not account for is missing. */
export interface TrendPoint {
  readonly at: string;
  readonly cpuCores?: number;
  readonly workingSetBytes?: number;
  readonly cpuPressure?: number;
  readonly memoryPressure?: number;
  readonly ioPressure?: number;
}

/** The body of `/api/v1/nodes`, `/api/v1/pods` or `/api/v1/services`, which has the one list of that name. */
export interface UsageListJson {
  readonly total: number;
  readonly nodes?: readonly (NodeUsage & { readonly cluster?: string })[];
  readonly pods?: readonly (PodUsage & { readonly cluster?: string })[];
  readonly services?: readonly (ServiceUsage & { readonly cluster?: string })[];
  /** Only on a hub. */
  readonly clusters?: readonly ClusterJson[];
}

const SIZES = {
  name: () => 0,
  cpu: (one) => one.cpuCores,
  memory: (one) => one.workingSetBytes,
  throttling: (one) => one.throttling?.ratio ?? -1,
  pressure: (one) => Math.max(...Object.values(one.pressure).map((stall) => stall?.some ?? -1), -1),
  oom: (one) => one.oomKills ?? -1,
} satisfies Record<string, (one: MeasuredUsage) => number>;

export type SortKey = keyof typeof SIZES;
export const SORT_KEYS = Object.keys(SIZES) as SortKey[];

type UsageNames = Partial<Readonly<Record<"cluster" | "namespace" | "node" | "name", string>>>;

/** What `sortUsage` goes by. */
export function sizeOfUsage(usage: MeasuredUsage, key: SortKey): number {
  return SIZES[key](usage);
}

/** The largest first, and what was not measured last. */
export function sortUsage<T extends MeasuredUsage & UsageNames>(items: readonly T[], key: SortKey): T[] {
  return sortBySize(items, SIZES[key]);
}

/** The largest first. Equals go by name, and their clusters keep their order. */
export function sortBySize<T extends UsageNames>(items: readonly T[], sizeOf: (item: T) => number): T[] {
  const clusters = [...new Set(items.map(({ cluster }) => cluster))];
  const groupOf = ({ namespace, node }: UsageNames): string => namespace ?? node ?? "";
  return items.toSorted(
    (a, b) =>
      sizeOf(b) - sizeOf(a) ||
      clusters.indexOf(a.cluster) - clusters.indexOf(b.cluster) ||
      compareNames(groupOf(a), groupOf(b)) ||
      compareNames(a.name ?? "", b.name ?? ""),
  );
}
