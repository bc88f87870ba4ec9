export interface ParsedSample {
  readonly name: string;
  readonly labels: Record<string, string>;
  readonly value: number;
}

/** Reads Prometheus text, and throws on a line that is neither a comment nor a sample. */
export function parseMetrics(text: string): ParsedSample[] {
  const lines = text.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
  return lines.map((line) => {
    const [, name, pairs = "", value = ""] = /^([a-zA-Z_:][\w:]*)(?:\{(.*)\})? (\S+)(?: \d+)?$/s.exec(line) ?? [];
    if (!name) throw new Error(`not a sample: ${line}`);
    const labels = [...pairs.matchAll(/(\w+)="((?:[^"\\]|\\.)*)"/gs)].map(([, label, escaped = ""]) => [
      label,
      escaped.replace(/\\(.)/gs, (_, character) => (character === "n" ? "\n" : character)),
    ]);
    return { name, labels: Object.fromEntries(labels), value: Number(value.replace("Inf", "Infinity")) };
  });
}

export async function scrape(url: string): Promise<ParsedSample[]> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return parseMetrics(await response.text());
}

/** The samples of this name that have at least these labels. */
export function select(
  samples: readonly ParsedSample[],
  name: string,
  labels: Record<string, string> = {},
): ParsedSample[] {
  const wanted = Object.entries(labels);
  return samples.filter(
    (sample) => sample.name === name && wanted.every(([key, value]) => sample.labels[key] === value),
  );
}

/** The value of the one matching sample; undefined if there is none, and an error if there are several. */
export function valueIn(
  samples: readonly ParsedSample[],
  name: string,
  labels?: Record<string, string>,
): number | undefined {
  const matches = select(samples, name, labels);
  if (matches.length > 1) throw new Error(`${matches.length} samples match: ${JSON.stringify(matches)}`);
  return matches[0]?.value;
}
