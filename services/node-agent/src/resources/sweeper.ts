import type { CgroupReading, Inventory, MeasuredCgroup, SweepUnit } from "@picket/proto/sweep";
import type { ContainerName, ContainerNames } from "../containers/names.ts";
import { CgroupReader, emptyReading, type ReaderContext } from "./cgroup-reader.ts";
import type { SweepFiles } from "./files.ts";
import { type CgroupLayout, findLayout } from "./layout.ts";
import { NodeOomCounter } from "./oom-counter.ts";
import { parseNetDev } from "./parse.ts";
import { readDeviceNames, readNode } from "./proc.ts";
import { CgroupTree, type FoundCgroup } from "./tree.ts";

export interface SweepReading extends Inventory<MeasuredCgroup> {
  readonly layout: CgroupLayout["version"] | undefined;
  /** It is true if the tree is too large to be read whole. */
  readonly cut: boolean;
}

/** This is what is remembered of a cgroup from sweep to sweep. */
interface TrackedCgroup {
  readonly found: FoundCgroup;
  readonly reader: CgroupReader;
  readonly containerId: string;
  startedAtMs: number;
  reading: CgroupReading;
  /** The name is remembered, because the log link may go before the cgroup does. */
  name?: ContainerName;
  /** The cgroup's network counters are read through this process. */
  pid?: number;
}

interface CgroupMount extends ReaderContext {
  readonly tree: CgroupTree;
  readonly root: CgroupReader;
  /** Only cgroup v2 has one. */
  readonly oomCounter: NodeOomCounter | undefined;
}

/** Measures the node and everything on it. It reads only /proc and /sys, which never wait for a disk. */
export class Sweeper {
  readonly #files: SweepFiles;
  readonly #names: ContainerNames;
  #mounted: CgroupMount | undefined;
  #tracked = new Map<string, TrackedCgroup>();
  /** It is read at most once in a sweep, and again in the next, since volumes come and go. */
  #deviceNames: Map<string, string> | undefined;
  /** It is read only once, because the kernel moves it when the clock is set. */
  #bootedAtMs = 0;
  /** This is the machine's count of OOM kills in the last two sweeps, the latest first. */
  #killCounts: (number | undefined)[] = [];

  constructor(files: SweepFiles, names: ContainerNames) {
    this.#files = files;
    this.#names = names;
  }

  /** Ended cgroups are among the units, and OOM counts are from the kernel's counters alone. */
  sweep(): SweepReading {
    const mounted = this.#mount();
    this.#deviceNames = undefined;
    const rootReading = mounted?.root.read() ?? emptyReading();
    const { reading, machine, bootedAtMs, killedProcesses } = readNode(this.#files, rootReading, mounted?.oomCounter);
    this.#bootedAtMs ||= bootedAtMs;
    const root = { path: "/", containerId: "", container: "", restarts: 0, image: "", ended: false };
    const node = unit("node", "", [{ ...root, startedAtMs: this.#bootedAtMs, reading }]);
    // The kernel counts a kill for the machine just before it does for the cgroup, so two sweeps look for it.
    const mayHaveKills = killedProcesses === undefined || this.#killCounts[1] !== killedProcesses;
    this.#killCounts = [killedProcesses, this.#killCounts[0]];
    const cut = mounted ? this.#readCgroups(mounted, mayHaveKills) : false;
    const units = [...(reading.cpu || reading.memory ? [node] : []), ...this.#units()];
    return { ...machine, units, layout: mounted?.layout.version, cut };
  }

  close(): void {
    this.#mounted?.root.close();
    for (const { reader } of this.#tracked.values()) reader.close();
    this.#mounted = undefined;
    this.#tracked.clear();
  }

  #mount(): CgroupMount | undefined {
    const layout = findLayout(this.#files.host);
    if (JSON.stringify(layout) !== JSON.stringify(this.#mounted?.layout)) this.close();
    if (layout && !this.#mounted) {
      const files = this.#files;
      const nameDevice = (numbers: string): string => {
        this.#deviceNames ??= readDeviceNames(files);
        return this.#deviceNames.get(numbers) ?? numbers;
      };
      const context = { files, layout, isKernel: files.isCgroupFilesystem(layout.main), nameDevice };
      this.#mounted = {
        ...context,
        tree: new CgroupTree(files, layout.main),
        root: new CgroupReader(context, ""),
        oomCounter: layout.version === "v2" ? new NodeOomCounter(files, layout.main) : undefined,
      };
    }
    return this.#mounted;
  }

  #readCgroups(mounted: CgroupMount, mayHaveKills: boolean): boolean {
    const { found: all, cut } = mounted.tree.scan();
    const gone = this.#tracked;
    this.#tracked = new Map();
    for (const found of all) {
      const { path, role } = found;
      const tracked = gone.get(path) ?? {
        found,
        reader: new CgroupReader(mounted, path, this.#readerAbove(path)),
        containerId: "containerId" in role ? role.containerId : "",
        startedAtMs: createdAtMs(mounted, found),
        reading: emptyReading(),
      };
      gone.delete(path);
      this.#tracked.set(path, tracked);
      const before = tracked.reading.cpu?.usageSeconds ?? 0;
      tracked.reading = tracked.reader.read(mayHaveKills);
      // Services and Docker's containers restart at the same path. Readers take no rate across a new start time.
      if ((tracked.reading.cpu?.usageSeconds ?? before) < before) tracked.startedAtMs = Date.now();
    }
    for (const { reader } of gone.values()) reader.close();
    return cut;
  }

  /** Finds the nearest cgroup above `path` that this sweep has read. */
  #readerAbove(path: string): CgroupReader | undefined {
    const above = path.slice(0, path.lastIndexOf("/"));
    return above === "" ? undefined : (this.#tracked.get(above)?.reader ?? this.#readerAbove(above));
  }

  #units(): SweepUnit<MeasuredCgroup>[] {
    const units: SweepUnit<MeasuredCgroup>[] = [];
    const pods = new Map<string, TrackedCgroup[]>();
    for (const tracked of this.#tracked.values()) {
      const { role, path } = tracked.found;
      if ("podUid" in role) pods.set(role.podUid, [...(pods.get(role.podUid) ?? []), tracked]);
      else if (role.kind === "container") units.push(this.#container(tracked));
      else if (role.kind === "pods") units.push(unit("pods", "", [measured(tracked, false)]));
      else units.push(unit("service", path.slice(path.lastIndexOf("/") + 1), [measured(tracked, isEmpty(tracked))]));
    }
    for (const [uid, members] of pods) units.push(this.#pod(uid, members));
    return units;
  }

  #container(tracked: TrackedCgroup): SweepUnit<MeasuredCgroup> {
    this.#addNetwork(tracked, tracked);
    return unit("container", tracked.containerId, [measured(tracked, isEmpty(tracked))]);
  }

  #pod(uid: string, members: readonly TrackedCgroup[]): SweepUnit<MeasuredCgroup> {
    const own = members.find(({ containerId }) => containerId === "");
    const leaves = members.filter((member) => member !== own);
    for (const leaf of leaves) leaf.name ??= this.#names.container(leaf.containerId);
    const running = leaves.filter((leaf) => !isEmpty(leaf));
    // Every process of a pod sees one network. cAdvisor reports it on the sandbox: the oldest leaf with no name.
    running.sort((a, b) => Number(Boolean(a.name)) - Number(Boolean(b.name)) || a.startedAtMs - b.startedAtMs);
    for (const leaf of running) {
      const wasRead = this.#addNetwork(leaf, leaf.name ? (own ?? leaf) : leaf);
      if (wasRead) break;
    }

    const hasEnded = (member: TrackedCgroup): boolean => isEmpty(member) && (member !== own || running.length === 0);
    const cgroups = members.map((member) => measured(member, hasEnded(member)));
    const name = this.#names.pod(uid) ?? leaves.find((leaf) => leaf.name)?.name;
    return { kind: "pod", uid, namespace: name?.namespace ?? "", name: name?.pod ?? "", cgroups };
  }

  /** Gives `holder` the network counters of a process in `source`. Returns false if none can be seen. */
  #addNetwork(source: TrackedCgroup, holder: TrackedCgroup): boolean {
    // The file is never kept open, as that would keep its namespace alive.
    const read = (): string | undefined => (source.pid ? this.#files.text(`/proc/${source.pid}/net/dev`) : undefined);
    let text = read();
    if (text === undefined) {
      const pid = source.reader.firstPid();
      // Outside the host's PID namespace, a number from `cgroup.procs` is some other process in the host's /proc.
      const isElsewhere = pid && this.#files.text(`/proc/${pid}/cgroup`)?.includes(source.containerId) === false;
      source.pid = isElsewhere ? undefined : pid;
      text = read();
    }
    if (text !== undefined) holder.reading = { ...holder.reading, interfaces: parseNetDev(text) };
    return text !== undefined;
  }
}

function isEmpty({ reading }: TrackedCgroup): boolean {
  return reading.tasks === 0;
}

function unit(kind: string, name: string, cgroups: MeasuredCgroup[]): SweepUnit<MeasuredCgroup> {
  return { kind, uid: "", namespace: "", name, cgroups };
}

/** A folder's time moves when it gets a child, as a pod's does with each container. That of a file in it stays. */
function createdAtMs({ files, layout }: CgroupMount, { path, folderTimeMs }: FoundCgroup): number {
  const file = layout.version === "v2" ? "cgroup.events" : "cgroup.clone_children";
  return Math.min(folderTimeMs, files.stat(`${layout.main}${path}/${file}`)?.mtimeMs ?? folderTimeMs);
}

function measured({ found, containerId, name, startedAtMs, reading }: TrackedCgroup, ended: boolean): MeasuredCgroup {
  const container = name?.container ?? "";
  const restarts = name?.restarts ?? 0;
  return { path: found.path, containerId, container, restarts, image: "", startedAtMs, ended, reading };
}
