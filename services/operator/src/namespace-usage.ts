import { type Check, sizeOfCheck } from "@picket/bus/checks";
import { sizeOfLabels } from "@picket/exposition";
import type { CheckSize } from "./plan/limits.ts";

/** What a team's namespace may ask for, over all its Probes. The names are those of `--namespace-limit`. */
export const DEFAULT_NAMESPACE_LIMITS = {
  targets: 5000,
  "probes-per-second": 200,
  "label-bytes": 2 * 2 ** 20,
  "stored-bytes": 32 * 2 ** 20,
} as const;

export type LimitName = keyof typeof DEFAULT_NAMESPACE_LIMITS;
export type ProbeUsage = Readonly<Record<LimitName, number>>;

/** One use of `--namespace-limit`. Without a namespace it is for all that have no limit of their own. */
export interface NamespaceLimit {
  readonly namespace?: string;
  readonly name: LimitName;
  readonly value: number;
}

/** Sums of rates carry rounding errors, which must not count as passing a limit. */
const ROUNDING = 1e-6;
const LIMIT_NAMES = Object.keys(DEFAULT_NAMESPACE_LIMITS) as LimitName[];

const WORDING: Readonly<Record<LimitName, { unit: string; mend: string }>> = {
  targets: { unit: "targets", mend: "probe fewer" },
  "probes-per-second": { unit: "probes a second", mend: "lengthen the intervals" },
  "label-bytes": { unit: "bytes of labels", mend: "shorten them" },
  "stored-bytes": { unit: "bytes of targets with their labels and rules", mend: "shorten the metricRelabelings" },
};

export function usageOf(sizes: readonly CheckSize[]): ProbeUsage {
  const total = (measure: keyof CheckSize): number => sizes.reduce((sum, size) => sum + size[measure], 0);
  return {
    targets: sizes.length,
    "probes-per-second": total("runsPerSecond"),
    "label-bytes": total("labelBytes"),
    "stored-bytes": total("storedBytes"),
  };
}

export function sizeOfStored(check: Check): CheckSize {
  const storedBytes = sizeOfCheck(check.owner, check);
  return { storedBytes, labelBytes: sizeOfLabels(check.labels), runsPerSecond: 1000 / check.intervalMs };
}

/** Adds up what the Probes of each namespace use. Like a ResourceQuota, it refuses growth and stops nothing that runs. */
export class NamespaceUsage {
  readonly #limits: readonly NamespaceLimit[];
  readonly #byNamespace = new Map<string, Map<string, ProbeUsage>>();

  constructor(limits: readonly NamespaceLimit[]) {
    this.#limits = limits;
  }

  /** Records what a Probe uses now, and says whether that has made room. */
  set(namespace: string, probe: string, usage: ProbeUsage): boolean {
    const probes = this.#byNamespace.get(namespace) ?? new Map<string, ProbeUsage>();
    const before = probes.get(probe);
    if (usage.targets > 0) probes.set(probe, usage);
    else probes.delete(probe);
    if (probes.size > 0) this.#byNamespace.set(namespace, probes);
    else this.#byNamespace.delete(namespace);
    return before !== undefined && LIMIT_NAMES.some((name) => usage[name] < before[name]);
  }

  /** Says why the Probe may not use this much, if it may not. */
  explainExcess(namespace: string, probe: string, wanted: ProbeUsage): string | undefined {
    const probes = this.#byNamespace.get(namespace) ?? new Map<string, ProbeUsage>();
    for (const name of LIMIT_NAMES) {
      const growth = wanted[name] - (probes.get(probe)?.[name] ?? 0);
      let total = growth;
      for (const usage of probes.values()) total += usage[name];
      const limit = this.#limitOf(namespace, name);
      const needed = Math.ceil(total - ROUNDING);
      if (growth <= ROUNDING || needed <= limit) continue;
      const { unit, mend } = WORDING[name];
      const flag = `--namespace-limit ${namespace}:${name}=${needed}`;
      return `the namespace would have ${needed} ${unit}, and its limit is ${limit}; ${mend}, or have the operator started with ${flag}`;
    }
    return undefined;
  }

  #limitOf(namespace: string, name: LimitName): number {
    const setFor = (wanted: string | undefined): number | undefined =>
      this.#limits.findLast((limit) => limit.name === name && limit.namespace === wanted)?.value;
    return setFor(namespace) ?? setFor(undefined) ?? DEFAULT_NAMESPACE_LIMITS[name];
  }
}
