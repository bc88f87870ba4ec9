import { formatValues } from "@picket/exposition";
import { PackedText } from "@picket/service";
import type { SampleLine } from "./layout.ts";
import { RowsByHash } from "./rows-by-hash.ts";
import { addHashes, identityOf } from "./series-identity.ts";

const ROWS_PER_BLOCK = 1024;

/** Samples in columns, which cost far less than an object or a string for each. Scrapes share blocks, so none changes. */
export interface SampleBlock {
  readonly lines: readonly SampleLine[];
  readonly labelTexts: readonly string[];
  readonly values: readonly number[];
  /** Whether two scrapes in a row have had it. Its text is then worth keeping. */
  steady: boolean;
  text?: PackedText;
}

/** The samples of one metric name, from scrape to scrape. Most stay the same: only timings change every time. */
export class FamilyText {
  readonly #lines: SampleLine[] = [];
  readonly #labelTexts: string[] = [];
  readonly #values = new Float64Array(ROWS_PER_BLOCK);
  /** How many rows of the columns above belong to the block that is being filled. */
  #rows = 0;
  /** Only series that share a hash are compared in full, by `#identities`. */
  readonly #rowsByHash = new RowsByHash();
  readonly #identities = new Set<string>();
  #before: readonly SampleBlock[] = [];
  #blocks: SampleBlock[] = [];

  /**
   * Of two samples of one series, the first wins. `labelHash` is that of `labelText`, or undefined for a series that is
   * known to come only once.
   */
  add(line: SampleLine, labelText: string, labelHash: number | undefined, value: number): void {
    if (labelHash !== undefined && !this.#claim(line, labelText, labelHash)) return;
    this.#lines[this.#rows] = line;
    this.#labelTexts[this.#rows] = labelText;
    this.#values[this.#rows] = value;
    this.#rows++;
    if (this.#rows === ROWS_PER_BLOCK) this.#seal();
  }

  /** What was added since the last call. */
  take(): readonly SampleBlock[] {
    if (this.#rows > 0) this.#seal();
    this.#rowsByHash.clear();
    this.#identities.clear();
    this.#before = this.#blocks;
    this.#blocks = [];
    return this.#before;
  }

  /** Records that the next row holds this series. False if an earlier row holds it already. */
  #claim(line: SampleLine, labelText: string, labelHash: number): boolean {
    const row = this.#blocks.length * ROWS_PER_BLOCK + this.#rows;
    const earlier = this.#rowsByHash.firstWith(addHashes(line.hash, labelHash), row);
    if (earlier === undefined) return true;
    const identity = identityOf(line.prefix + labelText + line.suffix);
    this.#identities.add(identityOf(this.#seriesAt(earlier)));
    if (this.#identities.has(identity)) return false;
    this.#identities.add(identity);
    return true;
  }

  #seriesAt(index: number): string {
    const block = this.#blocks[Math.floor(index / ROWS_PER_BLOCK)];
    const row = index % ROWS_PER_BLOCK;
    const { prefix, suffix } = (block?.lines ?? this.#lines)[row] as SampleLine;
    return prefix + (block?.labelTexts ?? this.#labelTexts)[row] + suffix;
  }

  #seal(): void {
    const before = this.#before[this.#blocks.length];
    const lines = sliceOrReuse(this.#lines, this.#rows, before?.lines);
    const labelTexts = sliceOrReuse(this.#labelTexts, this.#rows, before?.labelTexts);
    const values = sliceOrReuseValues(this.#values, this.#rows, before?.values);
    const isSame = lines === before?.lines && labelTexts === before.labelTexts && values === before.values;
    if (isSame) before.steady = true;
    this.#blocks.push(isSame ? before : { lines, labelTexts, values, steady: false });
    this.#rows = 0;
  }
}

/** The first `rows` of a column. Using `before` where it has the same spares the garbage collector most of its work. */
function sliceOrReuse<T>(column: readonly T[], rows: number, before: readonly T[] | undefined): readonly T[] {
  if (before?.length !== rows) return column.slice(0, rows);
  for (let row = 0; row < rows; row++) if (before[row] !== column[row]) return column.slice(0, rows);
  return before;
}

/** Like `sliceOrReuse`, but NaN equals NaN. */
function sliceOrReuseValues(
  column: Float64Array,
  rows: number,
  before: readonly number[] | undefined,
): readonly number[] {
  let row = 0;
  if (before?.length === rows) while (row < rows && Object.is(before[row], column[row])) row++;
  return before && row === rows ? before : Array.from(column.subarray(0, rows));
}

export function textOf(block: SampleBlock): string | PackedText {
  if (block.steady) block.text ??= new PackedText(format(block));
  return block.text ?? format(block);
}

function format({ lines, labelTexts, values }: SampleBlock): string {
  const numbers = formatValues(values);
  // Joining makes no garbage, whereas `+=` would make four objects for each row.
  const pieces = new Array<string>(5 * lines.length);
  for (let row = 0; row < lines.length; row++) {
    const { prefix, suffix } = lines[row] as SampleLine;
    pieces[5 * row] = prefix;
    pieces[5 * row + 1] = labelTexts[row] as string;
    pieces[5 * row + 2] = suffix;
    pieces[5 * row + 3] = numbers[row] as string;
    pieces[5 * row + 4] = "\n";
  }
  return pieces.join("");
}
