import { hash } from "node:crypto";
import { prometheus } from "@picket/proto/remote-write";

/** The sum of two numbers below this is still exact. */
const ID_RANGE = 2 ** 52;
const COUNTING_TYPE = /^# TYPE \S+ (counter|histogram)$/;

interface EncodedLabel {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly hash: number;
}

export interface ExposedSample {
  /** A hash of the series' name and labels, in whatever order they were written. */
  readonly seriesId: number;
  /** Encoded and sorted, with `__name__`. */
  readonly labels: Uint8Array[];
  readonly value: number;
  /** Whether it is of a counter or a histogram. */
  readonly isCumulative: boolean;
}

/**
 * Reads the Prometheus text that this process writes, as a scrape with `honor_labels` would. It trusts the format, and
 * remembers every label that it meets, so use one reader for one pass over the series.
 */
export class TextReader {
  readonly #labels = new Map<string, EncodedLabel>();
  #type: string | undefined;
  #unfinishedLine = "";

  *read(piece: string): Generator<ExposedSample> {
    const lines = (this.#unfinishedLine + piece).split("\n");
    this.#unfinishedLine = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("# TYPE ")) this.#type = COUNTING_TYPE.exec(line)?.[1];
      else if (line !== "" && !line.startsWith("#")) yield this.#readSample(line);
    }
  }

  #readSample(line: string): ExposedSample {
    const valueAt = line.lastIndexOf(" ") + 1;
    const braceAt = line.indexOf("{");
    const labels = [this.#label(line.slice(0, braceAt < 0 ? valueAt - 1 : braceAt))];
    const endAt = braceAt < 0 ? 0 : valueAt - "} ".length;
    for (let at = braceAt + 1; at < endAt; ) {
      const openAt = line.indexOf('"', at);
      const closeAt = closingQuote(line, openAt);
      // To Prometheus, an empty label is no label.
      if (closeAt > openAt + 1) insertSorted(labels, this.#label(line.slice(at, closeAt + 1)));
      at = closeAt + '",'.length;
    }
    let seriesId = 0;
    for (const label of labels) {
      seriesId += label.hash;
      if (seriesId >= ID_RANGE) seriesId -= ID_RANGE;
    }
    const value = Number(line.slice(valueAt).replace("Inf", "Infinity"));
    return { seriesId, labels: labels.map(({ bytes }) => bytes), value, isCumulative: this.#type !== undefined };
  }

  /** `written` is `name="value"`, or a metric's name. */
  #label(written: string): EncodedLabel {
    // Prometheus 3 stores the bound 1 as "1.0" when it scrapes, and takes pushed labels as they are.
    const text = this.#type === "histogram" ? written.replace(/^le="(\d+)"$/, 'le="$1.0"') : written;
    let label = this.#labels.get(text);
    if (!label) {
      label = encodeLabel(text);
      this.#labels.set(text, label);
    }
    return label;
  }
}

function closingQuote(line: string, openAt: number): number {
  for (let at = line.indexOf('"', openAt + 1); at >= 0; at = line.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (line[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  throw new Error(`a label has no end: ${line}`);
}

/** Labels come nearly in order, so this is much quicker than sorting them. */
function insertSorted(labels: EncodedLabel[], label: EncodedLabel): void {
  let at = labels.length;
  while (at > 0 && (labels[at - 1] as EncodedLabel).name > label.name) {
    labels[at] = labels[at - 1] as EncodedLabel;
    at--;
  }
  labels[at] = label;
}

function encodeLabel(text: string): EncodedLabel {
  const equalsAt = text.indexOf("=");
  const name = equalsAt < 0 ? "__name__" : text.slice(0, equalsAt);
  const escaped = equalsAt < 0 ? text : text.slice(equalsAt + '="'.length, -1);
  const value = escaped.replace(/\\(.)/g, (_, character: string) => (character === "n" ? "\n" : character));
  // A receiver refuses a whole request for one label that is not UTF-8.
  const bytes = prometheus.Label.encode({ name, value: value.toWellFormed() }).finish();
  return { name, bytes, hash: Number.parseInt(hash("sha1", bytes).slice(0, 13), 16) };
}
