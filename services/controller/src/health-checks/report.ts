import type { Problem } from "./permissions.ts";
import type { RunResult } from "./state.ts";

/** What one run of a probe found. The reason and the message are empty for a success. */
export interface Report extends Problem {
  readonly result: RunResult;
  readonly durationMs: number;
}

export type OnReport = (report: Report) => void;
