import type { Identity } from "../../containers/names.ts";
import type { Occurrence } from "../board.ts";
import type { LogEntry } from "./feed.ts";

/** Linux 5.0 and later. A long line is cut short, and then only the cgroup whose limit was met may be whole. */
const SUMMARY = /oom-kill:constraint=.*?(?:,oom_memcg=([^,]*),task_memcg=|,task_memcg=)(?:(.*?),task=.*,pid=(\d+))?/;
const OLD_SUMMARY = /Task in (\S+) killed as a result of limit/;
const GROUP = /Tasks in (\S+) are going to be killed due to memory\.oom\.group/;
const KILL = /Killed process (\d+) \(/;
/** The lines of one kill come together. */
const CONTEXT_MS = 10_000;

export interface Kill {
  readonly cgroup: string | undefined;
  /** When a whole cgroup is killed, the kernel logs its first victim a second time. */
  readonly repeated: boolean;
}

/** Joins the kernel's "Killed process" line to the earlier one that names the victim's cgroup. */
export class OomKills {
  #context: { cgroup: string | undefined; pid?: string; isGroup?: boolean; timeMs: number } | undefined;
  #lastPid: string | undefined;

  /** Takes every line, and returns a kill for the line that tells of one. */
  observe({ text, timeMs }: LogEntry): Kill | undefined {
    if (text.includes("Killed process")) return this.#kill(KILL.exec(text)?.[1], timeMs);
    if (!text.includes("kill")) return undefined;
    const summary = SUMMARY.exec(text);
    const old = OLD_SUMMARY.exec(text);
    const group = GROUP.exec(text);
    if (summary) this.#context = { cgroup: summary[2] ?? summary[1], pid: summary[3], timeMs };
    else if (old) this.#context = { cgroup: old[1], timeMs };
    else if (group) this.#context = { cgroup: group[1], isGroup: true, timeMs };
    else if (text.includes("invoked oom-killer")) this.#context = undefined;
    return undefined;
  }

  #kill(pid: string | undefined, timeMs: number): Kill | undefined {
    if (pid === undefined) return undefined;
    const context = this.#context && timeMs - this.#context.timeMs < CONTEXT_MS ? this.#context : undefined;
    if (context?.isGroup) return { cgroup: context.cgroup, repeated: pid === this.#lastPid };
    this.#context = undefined;
    this.#lastPid = pid;
    return { cgroup: (context?.pid ?? pid) === pid ? context?.cgroup : undefined, repeated: false };
  }
}

/** Adds to the kernel's words whose process it was. */
export function withVictim(occurrence: Occurrence, cgroup: string, identity: Identity | undefined): Occurrence {
  if (!identity) return { ...occurrence, message: `${occurrence.message}; cgroup ${cgroup}` };
  const { podUid, namespace, pod, container, containerId } = identity;
  const containerName = container ?? containerId?.slice(0, 12);
  const names = `pod ${pod ? `${namespace}/${pod}` : podUid}${containerName ? `, container ${containerName}` : ""}`;
  return { ...occurrence, message: `${occurrence.message}; ${names}`, podUid, namespace, pod, container };
}
