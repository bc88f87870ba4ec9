import type { Evidence, HealthCheckJson, PodEvidence } from "./evidence.ts";
import type { FaultJson } from "./faults.ts";
import type { BudgetJson } from "./history.ts";
import type { ControllerJson } from "./problems.ts";
import type { Quorum, TargetBrief } from "./targets.ts";
import type { NodeUsage, PressureShares } from "./usage.ts";

// The wording that the web page and the command share.

const UNKNOWN = "-";
const NAMES_LISTED = 5;
const BYTE_UNITS = ["B", "Ki", "Mi", "Gi", "Ti", "Pi"];

const isDigitAt = (text: string, at: number): boolean => text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57;

function digitsFrom(text: string, start: number): number {
  let end = start;
  while (isDigitAt(text, end)) end++;
  return end - start;
}

/** Puts web-2 before web-10. It is many times quicker than a numeric collator, and the same in every locale. */
export function compareNames(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  const isInNumber = isDigitAt(a, at - 1) || (isDigitAt(a, at) && isDigitAt(b, at));
  const longerBy = isInNumber ? digitsFrom(a, at) - digitsFrom(b, at) : 0;
  return longerBy || (a < b ? -1 : 1);
}

/** The first few names in order, and how many more there are. */
export function listSome(names: readonly string[]): string {
  const listed = names.toSorted(compareNames).slice(0, NAMES_LISTED).join(", ");
  return names.length > NAMES_LISTED ? `${listed} and ${names.length - NAMES_LISTED} more` : listed;
}

/** In the largest unit of which there are at least two. */
export function formatAge(ms: number): string {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["m", 60_000],
  ] as const;
  const [unit, unitMs] = units.find(([, size]) => ms >= 2 * size) ?? ["s", 1000];
  return `${Math.floor(Math.max(0, ms) / unitMs)}${unit}`;
}

/** In its two largest units, such as "3h 20m". */
export function formatTimeSpent(seconds: number): string {
  if (seconds > 0 && seconds < 1) return "<1s";
  const whole = Math.max(0, Math.round(seconds));
  const parts = [
    `${Math.floor(whole / 86_400)}d`,
    `${Math.floor(whole / 3600) % 24}h`,
    `${Math.floor(whole / 60) % 60}m`,
    `${whole % 60}s`,
  ];
  const isSome = (part: string): boolean => !part.startsWith("0");
  const first = parts.findIndex(isSome);
  if (first < 0) return "0s";
  const largest = parts.slice(first, first + 2);
  return largest.filter(isSome).join(" ");
}

export function describeBudgetLeft({ remaining, allowedSeconds, spentSeconds }: BudgetJson): string {
  if (remaining < 0) return `overspent by ${formatTimeSpent(spentSeconds - allowedSeconds)}`;
  return `${Math.floor(remaining * 100 + 1e-6)}% left`;
}

/** From `time` until `now`, both RFC 3339. */
export function ageOf(time: string, now: string): string {
  return formatAge(Date.parse(now) - Date.parse(time));
}

export function formatExpiry(time: string, now: string): string {
  return Date.parse(time) < Date.parse(now) ? `expired ${ageOf(time, now)} ago` : `expires in ${ageOf(now, time)}`;
}

export function formatMilliseconds(ms: number): string {
  return `${ms.toFixed(ms < 1 ? 2 : 1)} ms`;
}

/** Rounded as kubectl rounds: CPU up from whole nanocores, and memory down. */
export function formatCpu(cores: number | undefined): string {
  return cores === undefined ? UNKNOWN : `${Math.ceil(Math.round(cores * 1e9) / 1e6)}m`;
}

/** Always in Mi, as `kubectl top` prints it. Elsewhere use `formatBytes`. */
export function formatMemory(bytes: number | undefined): string {
  return bytes === undefined ? UNKNOWN : `${Math.floor(bytes / 2 ** 20)}Mi`;
}

/** In the largest unit of which there is at least one, rounded down. */
export function formatBytes(bytes: number | undefined): string {
  if (bytes === undefined) return UNKNOWN;
  const power = Math.max(
    0,
    BYTE_UNITS.findLastIndex((_, index) => bytes >= 1024 ** index),
  );
  const amount = bytes / 1024 ** power;
  return `${amount < 100 ? Math.floor(amount * 10) / 10 : Math.floor(amount)}${BYTE_UNITS[power]}`;
}

/** A certificate's subject or issuer, with quotes in place of the escapes of RFC 2253. */
export function formatCertificateName(name: string | undefined): string | undefined {
  const attributes = name?.match(/(?:\\.|[^,\\])+/gs) ?? [];
  const readable = attributes.map((attribute) => {
    if (!attribute.includes("\\")) return attribute;
    const valueAt = attribute.indexOf("=") + 1;
    return attribute.slice(0, valueAt) + JSON.stringify(attribute.slice(valueAt).replace(/\\(.)/gs, "$1"));
  });
  return name && readable.join(", ");
}

export function formatShare(share: number | undefined): string {
  return share === undefined ? UNKNOWN : `${Math.round(share * 100)}%`;
}

/** The shares of its allocatable CPU and memory that a node uses. */
export function formatAllocation(node: NodeUsage): Record<"cpu" | "memory", string> {
  const { cpuCores, workingSetBytes, allocatable } = node;
  const share = (used: number, all: number | undefined): string => formatShare(all && used / all);
  return { cpu: share(cpuCores, allocatable.cpuCores), memory: share(workingSetBytes, allocatable.memoryBytes) };
}

export function formatPressure({ cpu, memory, io }: PressureShares): string {
  return cpu || memory || io ? [cpu, memory, io].map((stall) => formatShare(stall?.some)).join("/") : UNKNOWN;
}

export function formatQuorum({ verdict, failing, locations }: Quorum): string {
  return `${verdict} (${failing}/${locations} fail)`;
}

/** Such as `Probe shop/web` or `File probes.yaml`. */
export function describeSubject({ kind, namespace, name }: Pick<FaultJson, "kind" | "namespace" | "name">): string {
  return `${kind} ${namespace && `${namespace}/`}${name}`.trim();
}

/** A row's target, or the Probe, route or file that it stands for. */
export function titleOf(row: Pick<TargetBrief, "kind" | "namespace" | "probe" | "target">): string {
  const { kind, namespace, probe, target } = row;
  return kind ? describeSubject({ kind, namespace, name: probe }) : target;
}

/** Services write durations as settings take them, such as 4s500ms. This gives 4.5s, and leaves quoted text alone. */
export function formatDetail(detail: string): string {
  return detail.replace(/"[^"]*"|(?<= (?:\d+[hm])*)(\d+)s(\d{1,3})ms\b/g, (whole, seconds?: string, ms?: string) =>
    seconds ? `${(Number(seconds) * 1000 + Number(ms)) / 1000}s` : whole,
  );
}

/** Whether the reason is worth showing beside the detail. "status" adds nothing to "the status is 500". */
export function addsToDetail({ reason, detail }: Pick<FaultJson, "reason" | "detail">): boolean {
  return reason !== "" && !detail.replace(/^the /, "").startsWith(`${reason} `);
}

export function describeReason(row: Pick<FaultJson, "reason" | "detail">): string {
  return [addsToDetail(row) && row.reason, formatDetail(row.detail)].filter(Boolean).join(": ");
}

export function describePodState({ ready, waiting }: PodEvidence): string {
  return waiting ?? (ready ? "ready" : "not ready");
}

export function describePodCounts({ matched, started, ready, live }: HealthCheckJson): string {
  return `${matched} matched, ${started} started, ${ready} ready, ${live} live`;
}

export function describeLastFailure(
  { lastFailure: last, probes = [] }: HealthCheckJson,
  now: string,
): string | undefined {
  if (!last) return undefined;
  const action = probes.find(({ kind }) => kind === last.probe)?.action;
  return `${last.probe} probe${action ? ` (${action})` : ""} of ${last.pod}, ${ageOf(last.time, now)} ago`;
}

export function describeRoute({ via, totalPods }: Evidence): string {
  const steps = via.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`);
  return [...steps, `${totalPods} ${totalPods === 1 ? "pod" : "pods"}`].join(" → ");
}

/** What to say when there is no evidence. */
export function describeCalm({ since }: Evidence, now: string): string {
  return `These pods have had no OOM kill or crash in the last ${ageOf(since, now)}. None is heavily throttled or on a sick node.`;
}

export function describeController(controller: ControllerJson | null, now: string): string {
  if (!controller) return "No controller is reporting.";
  if (!controller.reporting) return `No controller has reported for ${ageOf(controller.lastReport, now)}.`;
  if (controller.error) return `The controller cannot decide: ${controller.error}`;
  if (controller.mode === "off") return "Tainting is off.";
  const mode = controller.mode === "active" ? "" : ` (${controller.mode.replace("_", " ")})`;
  const taints = `Tainted nodes: ${controller.taintedNodes} of at most ${controller.maxTaintedNodes}${mode}.`;
  const { drains } = controller;
  if (!drains) return taints;
  if (drains.error) return `${taints} No drain can go on: ${drains.error}`;
  return `${taints} Cordoned: ${drains.cordonedNodes}.${drains.breaker && ` The breaker has tripped: ${drains.breaker}.`}`;
}
