import type { Platform } from "../platform.ts";

export type Usage = Record<string, never>;

export function addResources(_platform: Platform, _windowMs: number): Usage {
  return {};
}
