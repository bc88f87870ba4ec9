import type { Agent } from "../agent.ts";

export interface Resources {
  /**
   * Counts a kill that the kernel has just logged, given the victim's cgroup. On cgroup v1 the log is the only
   * record of a kill that ends its container.
   */
  countOomKill(cgroupPath: string): void;
}

export function addResources(_agent: Agent, _intervalMs: number): Resources {
  return { countOomKill() {} };
}
