import type { Platform } from "../platform.ts";

export function addProblems(_platform: Platform): void {}
