import { formatValue } from "@picket/exposition";
import type { Line } from "./layout.ts";

const ROWS_PER_BLOCK = 1024;

/** The samples of one metric name, in columns, which costs far less than an object or a string for each. */
export interface Family {
  readonly lines: Line[];
  readonly labelTexts: string[];
  readonly values: number[];
  /** Rows that another row may equal. */
  readonly suspects: Set<number>;
}

/** A family as a scrape had it. Most of its rows will be the same at the next: only timings change every time. */
export interface Written {
  readonly family: Family;
  /** The text of each block that had not changed since the scrape before. */
  readonly blocks: (Buffer | undefined)[];
}

/** Yields the family's samples, and fills in `blocks`. */
export function* writeFamily({ family, blocks }: Written, before: Written | undefined): Generator<string | Buffer> {
  const seen = new Set<string>();
  // Whether a suspect is written depends on other blocks.
  const earlier = family.suspects.size === 0 && before?.family.suspects.size === 0 ? before : undefined;
  for (let block = 0; block * ROWS_PER_BLOCK < family.lines.length; block++) {
    const [start, end] = [block * ROWS_PER_BLOCK, (block + 1) * ROWS_PER_BLOCK];
    if (earlier && isSame(family, earlier.family, start, end)) {
      blocks[block] = earlier.blocks[block] ?? Buffer.from(format(family, start, end, seen));
    }
    yield blocks[block] ?? format(family, start, end, seen);
  }
}

function isSame(a: Family, b: Family, start: number, end: number): boolean {
  const last = Math.min(end, a.lines.length);
  if (last !== Math.min(end, b.lines.length)) return false;
  for (let row = start; row < last; row++) {
    if (a.values[row] !== b.values[row] || a.lines[row] !== b.lines[row] || a.labelTexts[row] !== b.labelTexts[row])
      return false;
  }
  return true;
}

function format(
  { lines, labelTexts, values, suspects }: Family,
  start: number,
  end: number,
  seen: Set<string>,
): string {
  let text = "";
  for (let row = start; row < Math.min(end, lines.length); row++) {
    const { prefix, suffix } = lines[row] as Line;
    const series = prefix + labelTexts[row] + suffix;
    if (suspects.has(row) && seen.size === seen.add(series).size) continue;
    text += `${series}${formatValue(values[row] as number)}\n`;
  }
  return text;
}
