import { type LevelWithSilent, type Logger, pino } from "pino";

export type { Logger };

/** JSON lines on standard error, or readable ones when that is a terminal. */
export async function createLogger(
  name: string,
  level: LevelWithSilent,
  readable: boolean = process.stderr.isTTY,
): Promise<Logger> {
  const options = {
    name,
    level,
    base: {},
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
  };
  if (!readable) return pino(options, pino.destination({ fd: 2, sync: true }));
  const { default: pretty } = await import("pino-pretty");
  return pino(options, pretty({ destination: 2, sync: true, singleLine: true, translateTime: "SYS:HH:MM:ss" }));
}
