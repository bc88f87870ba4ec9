import { type Logger, pino } from "pino";

export interface LogLine {
  readonly level: string;
  readonly msg: string;
  readonly [field: string]: unknown;
}

export interface TestLog {
  readonly log: Logger;
  readonly lines: LogLine[];
}

/** A logger whose lines are kept for assertions. */
export function testLog(): TestLog {
  const lines: LogLine[] = [];
  const options = { level: "debug", base: {}, formatters: { level: (level: string) => ({ level }) } };
  return { lines, log: pino(options, { write: (line) => void lines.push(JSON.parse(line)) }) };
}
