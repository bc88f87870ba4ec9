import { readdirSync, readFileSync } from "node:fs";

/** USER_HZ, which is 100 on every Linux that Node runs on. */
const MS_PER_TICK = 10;

const read = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, "utf8");

/** User and system time of all of a process's threads, and of the children that it has waited for. */
export function cpuMs(pid: number): number {
  const stat = read(pid, "stat");
  const ticks = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 15);
  return sum(ticks.map(Number)) * MS_PER_TICK;
}

/** Resident memory now (`VmRSS`), at its highest (`VmHWM`) or without files (`RssAnon`), in millions of bytes. */
export function residentMb(pid: number, field: "VmRSS" | "VmHWM" | "RssAnon" = "VmRSS"): number {
  return (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read(pid, "status"))?.[1]) * 1024) / 1e6;
}

/** Resident memory in which each shared page is split between the processes that have it, in millions of bytes. */
export function proportionalMb(pid: number): number {
  return (Number(/^Pss:\s+(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1]) * 1024) / 1e6;
}

export function descriptors(pid: number): number {
  return readdirSync(`/proc/${pid}/fd`).length;
}

/** A process and its descendants, each with its arguments. */
export function family(pid: number): { pid: number; args: string[] }[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) => read(pid, `task/${task}/children`).split(" "));
  const descendants = children.filter(Boolean).flatMap((child) => family(Number(child)));
  return [{ pid, args: read(pid, "cmdline").split("\0") }, ...descendants];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** `share` is from 0 to 1. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? Number.NaN;
}

/** In milliseconds. */
export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}
