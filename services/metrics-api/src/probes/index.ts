import type { Platform } from "../platform.ts";

export function addProbes(_platform: Platform): void {}
