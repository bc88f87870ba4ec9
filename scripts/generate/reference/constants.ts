import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { readText } from "../files.ts";

/**
 * The number that a file's top-level constant holds, such as `MAX_BYTES` or `LIMITS.streams`. It is read from the
 * source, so that a limit need not be exported for the manual's sake. Throws if the constant is gone or is no number.
 */
export function numberIn(file: string, path: string): number {
  const [name = "", field] = path.split(".");
  const whole = evaluate(file, name);
  const value = field === undefined ? whole : (whole as Record<string, unknown>)[field];
  if (typeof value !== "number") throw new Error(`${path} in ${file} is no number; mend scripts/generate/reference`);
  return value;
}

function evaluate(file: string, name: string): unknown {
  const source = readText(file);
  const expression = new RegExp(`^(?:export )?const ${name}(?:: \\w+)? = ([^;]+?)(?: as const)?;$`, "m").exec(
    source,
  )?.[1];
  if (expression !== undefined) {
    const used = expression.replace(/\/\/.*|\/\*.*?\*\//g, "").match(/\b[A-Z][A-Z_]+\b/g) ?? [];
    return runInNewContext(`(${expression})`, Object.fromEntries(used.map((other) => [other, evaluate(file, other)])));
  }
  const origin = new RegExp(`import \\{[^}]*\\b${name}\\b[^}]*\\} from "(\\.[^"]+)"`).exec(source)?.[1];
  if (origin === undefined) throw new Error(`${file} has no constant ${name}; mend scripts/generate/reference`);
  return evaluate(join(dirname(file), origin), name);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function formatSize(bytes: number): string {
  if (bytes % 2 ** 20 === 0) return `${bytes / 2 ** 20} MiB`;
  return bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${formatCount(bytes)} bytes`;
}

const UNITS_MS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };

/** In the largest unit that gives a whole number. */
export function formatSpan(ms: number): string {
  const [unit, unitMs] = Object.entries(UNITS_MS).find(([, size]) => ms % size === 0) ?? ["millisecond", 1];
  return `${formatCount(ms / unitMs)} ${unit}${ms === unitMs ? "" : "s"}`;
}
