export type Figures = Readonly<Record<string, number | string>>;

function format(value: number | string): string {
  if (typeof value === "string") return value;
  return value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

/** Prints what a benchmark measured. Give each name its unit. */
export function report(title: string, figures: Figures): void {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  const lines = Object.entries(figures).map(([name, value]) => `  ${name.padEnd(width)}  ${format(value)}`);
  process.stdout.write(`\n${title} (Node ${process.versions.node})\n${lines.join("\n")}\n`);
}
