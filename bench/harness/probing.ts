import { renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type ParsedSample, type PicketProcess, scrape, select, startPicket, tempDir } from "@picket/testkit";
import { family, sum } from "./usage.ts";

const TARGETS_PER_PROBE = 1000;

export interface Job {
  readonly name: string;
  readonly module: string;
  readonly interval: string;
  readonly targets: readonly string[];
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Replaces `file` at a stroke with the jobs as Probe objects. */
export function writeProbes(file: string, jobs: readonly Job[], exporter = "127.0.0.1:9115"): void {
  const probes = jobs.flatMap(({ name, module, interval, targets }) =>
    times(Math.ceil(targets.length / TARGETS_PER_PROBE), (part) => ({
      apiVersion: "monitoring.coreos.com/v1",
      kind: "Probe",
      metadata: { name: `${name}-${part}` },
      spec: {
        jobName: name,
        module,
        interval,
        prober: { url: exporter },
        targets: { staticConfig: { static: targets.slice(part * TARGETS_PER_PROBE, (part + 1) * TARGETS_PER_PROBE) } },
      },
    })),
  );
  writeFileSync(`${file}.new`, probes.map((probe) => JSON.stringify(probe)).join("\n---\n"));
  renameSync(`${file}.new`, file);
}

export interface Platform extends PicketProcess {
  setJobs(jobs: readonly Job[]): void;
  /** Process ids by service, with NATS and `up` itself. */
  processes(): Record<string, number>;
  /** The own metrics of the prober or of metrics-api. */
  metricsOf(service: "prober" | "metrics-api"): Promise<ParsedSample[]>;
}

/** `picket up` on these jobs. */
export async function startPlatform(
  jobs: readonly Job[],
  flags: readonly string[] = [],
  env?: NodeJS.ProcessEnv,
): Promise<Platform> {
  const file = join(tempDir(), "probes.yaml");
  writeProbes(file, jobs);
  const up = await startPicket(["up", "--probes", file, ...flags], env);
  return {
    ...up,
    setJobs: (next) => writeProbes(file, next),
    processes() {
      const named = family(up.pid).map(({ pid, args }) => {
        const script = args.findIndex((arg) => arg.endsWith("picket.mjs"));
        return [args[0] === process.execPath ? args[script + 1] : basename(args[0] ?? ""), pid];
      });
      return Object.fromEntries(named.filter(([name]) => name !== "sh"));
    },
    metricsOf(service) {
      const started = up.lines.find(({ name, msg }) => name === service && msg === "started");
      return scrape(`http://${started?.address}/metrics/self`);
    },
  };
}

export interface ProberCounts {
  readonly success: number;
  readonly failure: number;
  readonly notMeasured: number;
  readonly jobs: number;
  /** Jobs that began within a second of their slot. */
  readonly punctual: number;
  readonly lateSeconds: number;
}

/** What the prober has done so far, or after `since`. */
export async function proberCounts(platform: Platform, since?: ProberCounts): Promise<ProberCounts> {
  const samples = await platform.metricsOf("prober");
  const read = (field: keyof ProberCounts, name: string, labels?: Record<string, string>): number =>
    sum(select(samples, `picket_prober_${name}`, labels).map(({ value }) => value)) - (since?.[field] ?? 0);
  return {
    success: read("success", "jobs_total", { verdict: "success" }),
    failure: read("failure", "jobs_total", { verdict: "failure" }),
    notMeasured: read("notMeasured", "jobs_total", { verdict: "not_measured" }),
    jobs: read("jobs", "lateness_seconds_count"),
    punctual: read("punctual", "lateness_seconds_bucket", { le: "1" }),
    lateSeconds: read("lateSeconds", "lateness_seconds_sum"),
  };
}
