import type { Platform } from "../platform.ts";
import type { Usage } from "./usage.ts";

export type * from "./usage.ts";

export function addResources(_platform: Platform, _windowMs: number): Usage {
  return { node: () => undefined, nodes: () => [], pod: () => undefined, pods: () => [] };
}
