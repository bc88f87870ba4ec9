/** A line of `picket doctor`. */
export interface Finding {
  readonly status: "ok" | "warning" | "FAILED" | "skipped";
  readonly text: string;
  /** What to do about it. */
  readonly mend?: string;
}

export const ok = (text: string): Finding => ({ status: "ok", text });
export const skipped = (text: string): Finding => ({ status: "skipped", text });
export const warning = (text: string, mend: string): Finding => ({ status: "warning", text, mend });
export const failed = (text: string, mend: string): Finding => ({ status: "FAILED", text, mend });
