import { monotonicMs } from "@picket/bus/stats";
import type { CgroupReading, Cpu, Disk, Memory, PressureCounters } from "@picket/proto/sweep";
import { CgroupFolder } from "./cgroup-folder.ts";
import type { SweepFiles } from "./files.ts";
import type { CgroupLayout, Hierarchy } from "./layout.ts";
import { OomCounter } from "./oom-counter.ts";
import {
  type DeviceNamer,
  field,
  memoryLimit,
  parseBlkio,
  parseIoStat,
  parsePressure,
  TICKS_PER_SECOND,
  wholeNumber,
} from "./parse.ts";

/** Nothing tells when a limit is changed, or the pages of an idle cgroup age. This is how often those are read. */
export const REVIEW_EVERY_MS = 60_000;
/** A runtime makes a cgroup first and sets it up afterwards, so a new one is read whole this many times. */
const FIRST_WHOLE_READS = 2;
const V1_DISK_BYTES = "blkio.throttle.io_service_bytes_recursive";
const V1_DISK_OPERATIONS = "blkio.throttle.io_serviced_recursive";

type Folders = Partial<Record<Hierarchy, CgroupFolder>>;

/** This says which of a cgroup's files may have changed since the last sweep. */
interface Expectation {
  /** A task has run. */
  readonly isActive: boolean;
  /** It is time to read what changes without a sign. */
  readonly isReview: boolean;
  readonly mayHaveKills: boolean;
}

export interface ReaderContext {
  readonly files: SweepFiles;
  readonly layout: CgroupLayout;
  /** It is false if plain files stand in for the cgroups. Any of those may change by itself, so all are always read. */
  readonly isKernel: boolean;
  readonly nameDevice: DeviceNamer;
}

/**
 * Reads one cgroup in each sweep. Its CPU time and its memory's size are always read. The other files are read when
 * they can have changed: most change only while a task runs, and some only along with those of the parent.
 */
export class CgroupReader {
  readonly #context: ReaderContext;
  readonly #path: string;
  readonly #parentFolders: Folders;
  readonly #folders: Folders = {};
  readonly #allFolders: readonly CgroupFolder[];
  readonly #oomCounter = new OomCounter();
  #last: CgroupReading | undefined;
  #spare: CgroupReading | undefined;
  #wholeReadsDue = FIRST_WHOLE_READS;
  #reviewedAtMs = Number.NEGATIVE_INFINITY;
  #cpuTime: number | undefined;
  #ranBefore = false;

  /** `path` is empty for the root. `parent` reads a cgroup above this one, earlier in each sweep. */
  constructor(context: ReaderContext, path: string, parent?: CgroupReader) {
    this.#context = context;
    this.#path = path;
    this.#parentFolders = parent ? parent.#folders : {};
    for (const [name, top] of Object.entries(context.layout.hierarchies)) {
      if (top) this.#folders[name as Hierarchy] = new CgroupFolder(context.files, top + path, context.isKernel);
    }
    this.#allFolders = Object.values(this.#folders);
  }

  /**
   * If a file is caught half written or half removed, this returns the last reading once more, with its old time.
   * `mayHaveKills` is false if the machine's count of OOM kills has stood still.
   */
  read(mayHaveKills = true): CgroupReading {
    const nowMs = performance.now();
    const isReview = nowMs - this.#reviewedAtMs >= REVIEW_EVERY_MS || !this.#context.isKernel;
    if (isReview) this.#reviewedAtMs = nowMs;
    for (const folder of this.#allFolders) {
      folder.begin();
      folder.readsAll = this.#wholeReadsDue > 0 || !this.#context.isKernel;
      folder.seeksAbsent = isReview;
    }
    if (this.#wholeReadsDue > 0) this.#wholeReadsDue--;
    const reading = this.#read({ isActive: this.#isActive(), isReview, mayHaveKills });
    this.#last = reading;
    const isTorn = this.#allFolders.some(({ torn }) => torn);
    if (isTorn) this.#wholeReadsDue = FIRST_WHOLE_READS;
    const spare = isTorn ? this.#spare : undefined;
    this.#spare = spare ? undefined : reading;
    return spare ?? reading;
  }

  /** Finds a process in the cgroup, or in the one child in which crun puts them, if the agent can see any. */
  firstPid(): number | undefined {
    const { files, layout } = this.#context;
    const first = (below: string): number | undefined =>
      Number(/^[1-9]\d*/m.exec(files.text(`${layout.main}${this.#path}${below}/cgroup.procs`) ?? "")?.[0]) || undefined;
    return first("") ?? first("/container");
  }

  close(): void {
    for (const folder of this.#allFolders) folder.close();
  }

  /** Whether a task has run in this sweep or the last. One that has exited still counts until its parent notices. */
  #isActive(): boolean {
    const { cpuacct, unified } = this.#folders;
    const before = this.#cpuTime;
    this.#cpuTime = wholeNumber(cpuacct?.read("cpuacct.usage")) ?? field(unified?.read("cpu.stat"), "usage_usec");
    if (this.#cpuTime === undefined || !this.#context.isKernel) return true;
    if (before === undefined) return false;
    if (this.#cpuTime < before) {
      // This is a new cgroup at the same path.
      for (const folder of this.#allFolders) folder.readsAll = true;
      this.#wholeReadsDue = FIRST_WHOLE_READS - 1;
    }
    const ranBefore = this.#ranBefore;
    this.#ranBefore = this.#cpuTime !== before;
    return this.#ranBefore || ranBefore;
  }

  #read(expected: Expectation): CgroupReading {
    const { layout } = this.#context;
    const { isActive, isReview, mayHaveKills } = expected;
    const { unified, memory, pids } = this.#folders;
    const v2 = layout.version === "v2" ? unified : undefined;
    // A hybrid host's unified hierarchy has no controllers, but does account for CPU time and pressure.
    const cpu = (v2 ? null : readCpuV1(this.#folders, expected)) ?? (unified ? readCpuV2(unified, expected) : null);
    return {
      monotonicMs: monotonicMs(),
      cpu,
      memory: v2 ? this.#readMemoryV2(v2, expected) : readMemoryV1(memory, expected),
      oomKills: v2
        ? this.#oomCounter.count((file) => v2.read(file, mayHaveKills))
        : (field(memory?.read("memory.oom_control", mayHaveKills), "oom_kill") ?? 0),
      earlierOomKills: 0,
      tasks: readTasks(v2 ?? pids, v2, isActive || isReview),
      cpuPressure: this.#readPressure("cpu.pressure", this.#last?.cpuPressure),
      memoryPressure: this.#readPressure("memory.pressure", this.#last?.memoryPressure),
      ioPressure: this.#readPressure("io.pressure", this.#last?.ioPressure),
      disks: v2 ? this.#readDisksV2(v2) : this.#readDisksV1(),
      interfaces: [],
    };
  }

  /** Reads counters that the parent's include, and so cannot have risen unless those have. */
  #readCounters(hierarchy: Hierarchy, name: string): string | undefined {
    const above = this.#parentFolders[hierarchy];
    return this.#folders[hierarchy]?.read(name, !above?.isUnchanged(name));
  }

  /** Pressure also rises while no task gets to run. */
  #readPressure(name: string, last: PressureCounters | null | undefined): PressureCounters | null {
    const text = this.#readCounters("unified", name);
    return last && this.#folders.unified?.isUnchanged(name) ? last : parsePressure(text);
  }

  #readDisksV2(folder: CgroupFolder): Disk[] {
    const text = this.#readCounters("unified", "io.stat");
    return this.#last && folder.isUnchanged("io.stat") ? this.#last.disks : parseIoStat(text, this.#context.nameDevice);
  }

  #readDisksV1(): Disk[] {
    const { blkio } = this.#folders;
    // Only the recursive files count a pod's containers, and older kernels lack them.
    const read = (name: string, recursive: string): string | undefined =>
      this.#readCounters("blkio", recursive) ?? blkio?.read(name);
    const bytes = read("blkio.throttle.io_service_bytes", V1_DISK_BYTES);
    const operations = read("blkio.throttle.io_serviced", V1_DISK_OPERATIONS);
    if (this.#last && blkio?.isUnchanged(V1_DISK_BYTES) && blkio.isUnchanged(V1_DISK_OPERATIONS))
      return this.#last.disks;
    return parseBlkio(bytes, operations, this.#context.nameDevice);
  }

  #readMemoryV2(folder: CgroupFolder, { isActive, isReview }: Expectation): Memory | null {
    const current = wholeNumber(folder.read("memory.current"));
    const mayHaveChanged = isActive || isReview || !folder.isUnchanged("memory.current");
    const stat = folder.read("memory.stat", mayHaveChanged);
    const anon = field(stat, "anon");
    const file = field(stat, "file") ?? 0;
    // The real root has no memory.current. The root of a cgroup namespace has.
    const usageBytes = current ?? (this.#path === "" && anon !== undefined ? anon + file : undefined);
    if (usageBytes === undefined) return null;
    const above = this.#parentFolders.unified;
    const hasNoSwap = above?.isUnchanged("memory.swap.current") && above.lastText("memory.swap.current") === "0\n";
    return {
      usageBytes,
      workingSetBytes: Math.max(0, usageBytes - (field(stat, "inactive_file") ?? 0)),
      rssBytes: anon ?? 0,
      cacheBytes: file,
      mappedBytes: field(stat, "file_mapped") ?? 0,
      swapBytes: wholeNumber(folder.read("memory.swap.current", !hasNoSwap)) ?? null,
      peakBytes: wholeNumber(folder.read("memory.peak", mayHaveChanged)) ?? null,
      limitBytes: memoryLimit(folder.read("memory.max", isReview)),
    };
  }
}

function readCpuV1({ cpu, cpuacct }: Folders, { isActive, isReview }: Expectation): Cpu | null {
  const usageNs = wholeNumber(cpuacct?.read("cpuacct.usage"));
  if (usageNs === undefined) return null;
  const ticks = cpuacct?.read("cpuacct.stat", isActive);
  const quotaUs = wholeNumber(cpu?.read("cpu.cfs_quota_us", isReview)) ?? 0;
  // Without a quota there are no periods to count.
  const stat = cpu?.read("cpu.stat", isActive && quotaUs > 0);
  return {
    usageSeconds: usageNs / 1e9,
    userSeconds: (field(ticks, "user") ?? 0) / TICKS_PER_SECOND,
    systemSeconds: (field(ticks, "system") ?? 0) / TICKS_PER_SECOND,
    periods: field(stat, "nr_periods") ?? 0,
    throttledPeriods: field(stat, "nr_throttled") ?? 0,
    throttledSeconds: (field(stat, "throttled_time") ?? 0) / 1e9,
    quotaUs,
    periodUs: wholeNumber(cpu?.read("cpu.cfs_period_us", isReview)) ?? 0,
    shares: wholeNumber(cpu?.read("cpu.shares", isReview)) ?? 0,
  };
}

function readCpuV2(folder: CgroupFolder, { isReview }: Expectation): Cpu | null {
  const stat = folder.read("cpu.stat");
  const usageUs = field(stat, "usage_usec");
  if (usageUs === undefined) return null;
  const [quota, period] = folder.read("cpu.max", isReview)?.split(" ") ?? [];
  const weight = wholeNumber(folder.read("cpu.weight", isReview));
  return {
    usageSeconds: usageUs / 1e6,
    userSeconds: (field(stat, "user_usec") ?? 0) / 1e6,
    systemSeconds: (field(stat, "system_usec") ?? 0) / 1e6,
    periods: field(stat, "nr_periods") ?? 0,
    throttledPeriods: field(stat, "nr_throttled") ?? 0,
    throttledSeconds: (field(stat, "throttled_usec") ?? 0) / 1e6,
    quotaUs: wholeNumber(quota) ?? 0,
    periodUs: wholeNumber(period) ?? 0,
    shares: weight ? 2 + Math.floor(((weight - 1) * 262_142) / 9999) : 0,
  };
}

function readMemoryV1(folder: CgroupFolder | undefined, { isActive, isReview }: Expectation): Memory | null {
  const usageBytes = wholeNumber(folder?.read("memory.usage_in_bytes"));
  if (!folder || usageBytes === undefined) return null;
  const mayHaveChanged = isActive || isReview || !folder.isUnchanged("memory.usage_in_bytes");
  const stat = folder.read("memory.stat", mayHaveChanged);
  const total = (key: string): number | undefined => field(stat, `total_${key}`) ?? field(stat, key);
  return {
    usageBytes,
    workingSetBytes: Math.max(0, usageBytes - (total("inactive_file") ?? 0)),
    rssBytes: total("rss") ?? 0,
    cacheBytes: total("cache") ?? 0,
    mappedBytes: total("mapped_file") ?? 0,
    swapBytes: total("swap") ?? null,
    peakBytes: wholeNumber(folder.read("memory.max_usage_in_bytes", mayHaveChanged)) ?? null,
    limitBytes: memoryLimit(folder.read("memory.limit_in_bytes", isReview)),
  };
}

/** Without the pids controller, cgroup v2 still tells whether a cgroup has no tasks. */
function readTasks(
  pids: CgroupFolder | undefined,
  v2: CgroupFolder | undefined,
  mayHaveChanged: boolean,
): number | null {
  const count = wholeNumber(pids?.read("pids.current", mayHaveChanged));
  return count ?? (field(v2?.read("cgroup.events", mayHaveChanged), "populated") === 0 ? 0 : null);
}

export function emptyReading(): CgroupReading {
  return {
    monotonicMs: monotonicMs(),
    cpu: null,
    memory: null,
    oomKills: 0,
    earlierOomKills: 0,
    tasks: null,
    cpuPressure: null,
    memoryPressure: null,
    ioPressure: null,
    disks: [],
    interfaces: [],
  };
}
