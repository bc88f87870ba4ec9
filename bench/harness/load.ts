import { setTimeout as elapse } from "node:timers/promises";
import { type Job, type Platform, type ProberCounts, proberCounts, times } from "./probing.ts";
import { addressOf, PORTS } from "./targets.ts";
import { cpuMs, residentMb, sum } from "./usage.ts";

/** Targets that nginx answers, each at an address of its own. */
export function goodTargets(count: number, interval: string, module = "http_2xx", path = "/"): Job {
  const targets = times(count, (index) => `http://${addressOf(index)}:${PORTS.http}${path}`);
  return { name: "good", module, interval, targets };
}

/** How many targets are in each state. */
export async function statesOf({ url }: Platform): Promise<Record<string, number>> {
  const page = (await (await fetch(`${url}/api/v1/targets?limit=1`)).json()) as { counts: Record<string, number> };
  return page.counts;
}

export interface LoadWindow extends ProberCounts {
  /** The requests that the targets counted. */
  readonly seen: number;
  /** The cores that the processes took, in all and each. */
  readonly cores: string;
  readonly residentMb: string;
}

/** What the platform does in the next `seconds`. The prober's counts are those of the first, if there are several. */
export async function watchLoad(
  platform: Platform,
  seenSoFar: () => Promise<number>,
  seconds: number,
): Promise<LoadWindow> {
  const processes = Object.entries(platform.processes());
  const list = (values: number[], digits: number): string => {
    const parts = processes.map(([name], at) => `${name} ${values[at]?.toFixed(digits)}`);
    return `${sum(values).toFixed(digits)} (${parts.join(", ")})`;
  };
  const before = await proberCounts(platform);
  const seenBefore = await seenSoFar();
  const cpuBefore = processes.map(([, pid]) => cpuMs(pid));
  await elapse(seconds * 1000);
  const seen = (await seenSoFar()) - seenBefore;
  const cores = processes.map(([, pid], at) => (cpuMs(pid) - (cpuBefore[at] as number)) / 1000 / seconds);
  const mb = processes.map(([, pid]) => residentMb(pid));
  return { seen, cores: list(cores, 2), residentMb: list(mb, 0), ...(await proberCounts(platform, before)) };
}
