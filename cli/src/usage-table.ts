import type { Measurement, NodeUsage, PodUsage, ServiceUsage } from "@picket/metrics-api/usage";
import { type SortKey, sortUsage } from "@picket/metrics-api/usage-sorting";
import { formatTable } from "./table.ts";

/** An answer of `/api/v1/nodes`, `/api/v1/pods` or `/api/v1/services`. */
export interface UsageBody {
  readonly nodes?: readonly NodeUsage[];
  readonly pods?: readonly PodUsage[];
  readonly services?: readonly ServiceUsage[];
}

const UNKNOWN = "-";
const PRESSURE = "PRESSURE(cpu/mem/io)";
const COLUMNS = ["CPU(cores)", "MEMORY(bytes)", "THROTTLED", PRESSURE, "OOM"];

/** Undefined when there is nothing to show. */
export function formatUsage(
  { nodes = [], pods = [], services = [] }: UsageBody,
  { containers, sortBy }: { containers: boolean; sortBy: SortKey },
): string | undefined {
  if (nodes.length > 0) {
    return formatTable([
      ["NAME", "CPU(cores)", "CPU(%)", "MEMORY(bytes)", "MEMORY(%)", PRESSURE, "OOM"],
      ...nodes.map(nodeRow),
    ]);
  }
  if (services.length > 0) {
    return formatTable([
      ["NODE", "KIND", "NAME", ...COLUMNS],
      ...services.map((one) => [one.node, one.kind, one.name, ...cells(one)]),
    ]);
  }
  if (pods.length === 0) return undefined;
  if (!containers) {
    return formatTable([
      ["NAMESPACE", "NAME", ...COLUMNS],
      ...pods.map((pod) => [pod.namespace, pod.name, ...cells(pod)]),
    ]);
  }
  const rows = pods.flatMap((pod) =>
    sortUsage(pod.containers, sortBy).map((one) => [pod.namespace, pod.name, one.name, ...cells(one)]),
  );
  return formatTable([["NAMESPACE", "POD", "NAME", ...COLUMNS], ...rows]);
}

function nodeRow(node: NodeUsage): string[] {
  const { cpuCores, memoryBytes } = node.allocatable;
  const [cpuShare, memoryShare] = [
    cpuCores && node.cpuCores / cpuCores,
    memoryBytes && node.workingSetBytes / memoryBytes,
  ];
  return [
    node.name,
    cpu(node),
    percent(cpuShare),
    memory(node),
    percent(memoryShare),
    pressure(node),
    `${node.oomKills}`,
  ];
}

function cells(one: Measurement): string[] {
  return [cpu(one), memory(one), percent(one.throttling?.ratio), pressure(one), `${one.oomKills}`];
}

/** Rounded as kubectl rounds: CPU up from whole nanocores, and memory down. */
function cpu({ cpuCores }: Measurement): string {
  return `${Math.ceil(Math.round(cpuCores * 1e9) / 1e6)}m`;
}

function memory({ workingSetBytes }: Measurement): string {
  return `${Math.floor(workingSetBytes / 2 ** 20)}Mi`;
}

function percent(share: number | undefined): string {
  return share === undefined ? UNKNOWN : `${Math.round(share * 100)}%`;
}

function pressure({ pressure: { cpu, memory, io } }: Measurement): string {
  return cpu || memory || io ? [cpu, memory, io].map((stall) => percent(stall?.some)).join("/") : UNKNOWN;
}
