import { FAMILIES } from "../../../packages/exposition/src/cadvisor/families.ts";
import { SECTIONS } from "../../../services/prober/src/dns/record-rules.ts";
import { readText, sourceFiles } from "../files.ts";
import { blocks, code, linkTo, prose, table } from "./markdown.ts";

/** A metric's name where the source declares it. The groups are the constant that holds it, the name and the help. */
const OWN_DECLARATION = /(?:const (\w+) = |name: |(?:\w\(|\[)\s*)"(picket_\w+)"(?:,\s*(?:help: )?"(.*?)"[,)])?/g;
/** A driver's series. The groups are the name and the help. */
const PROBE_DECLARATION = /(?:defineSeries|seriesBy)\(\s*["`](probe_.*?)["`],\s*["`](.*?)["`]\s*[,)]/g;

/** Which probes have the series that each folder of the prober declares. Any other folder is a driver's own. */
const PROBES_OF_FOLDER: Readonly<Record<string, string>> = {
  probe: "Any driver",
  net: "Any driver that connects to a host",
  tls: "Any driver, over TLS",
  journey: "Journeys",
  tcp: "`tcp` and `unix`",
};

export function metricsPage(): string {
  const sections = {
    "Series of a target": blocks(
      "metrics-api serves these for each target, on `/metrics` and `/metrics/probes`. A prober's `/probe` has the `probe_*` ones.\n" +
        "All are gauges. [Scraping Picket](../prometheus.md) says which labels they have, and when they are absent.",
      table(["Series", "Comes from", "Meaning"], targetRows()),
    ),
    "Series of containers": blocks(
      "metrics-api and each agent serve these on `/metrics/cadvisor`, under cAdvisor's names. A name that ends in `_total` is a counter.\n" +
        "[Resource metrics](../resource-metrics.md) has their labels.",
      table(["Series", "Meaning"], containerRows()),
    ),
    "Series of node problems": blocks(
      "metrics-api and each agent serve these on `/metrics`, under node-problem-detector's names.",
      table(["Series", "Meaning"], rowsIn("services/metrics-api/src/problems/series.ts", /"(problem_\w+)", "(.*?)"/g)),
    ),
    "Picket's own series": blocks(
      "Each service serves its own on `/metrics`, beside the `process_*` and `nodejs_*` series of its runtime. A name that ends in\n" +
        "`_total` is a counter. The prober has a few under blackbox_exporter's names, for dashboards that were made for that.",
      table(["Series", "Served by", "Meaning"], [...exporterRows(), ...ownRows()].sort()),
    ),
  };
  return blocks(
    "# Metrics",
    "These are the series that Picket gives Prometheus. [The metrics APIs](../metrics-apis.md) has the metrics for autoscalers.",
    Object.keys(sections)
      .map((title) => `- ${linkTo(title)}`)
      .join("\n"),
    ...Object.entries(sections).flatMap(([title, text]) => [`## ${title}`, text]),
  );
}

/** A row for each match, whose groups are a name and its help. */
function rowsIn(file: string, pattern: RegExp): [name: string, help: string][] {
  const matches = [...readText(file).matchAll(pattern)];
  if (matches.length === 0)
    throw new Error(`${file} no longer declares series; mend scripts/generate/reference/metrics.ts`);
  return matches.map(([, name = "", help = ""]) => [code(name), prose(help)]);
}

function targetRows(): string[][] {
  const rows = rowsIn("services/metrics-api/src/probes/exposition.ts", /line\("(\w+)", "(.*?)"\)/g).map(
    ([name, help]) => [name, "metrics-api", help],
  );
  for (const file of sourceFiles().filter((path) => path.startsWith("services/prober/src/"))) {
    const source = readText(file);
    const declared = [...source.matchAll(PROBE_DECLARATION)];
    const named = source.match(/(?:defineSeries|seriesBy)\(\s*["`]/g) ?? [];
    if (named.length !== declared.length)
      throw new Error(`Write each series' help as a string after its name in ${file}.`);
    const folder = file.split("/")[3] ?? "";
    for (const [, name = "", help = ""] of declared) {
      // The dns driver has one series for each section of a reply.
      for (const section of name.includes("${section}") ? SECTIONS : [""]) {
        const fill = (text: string): string => text.replace("${section}", section);
        rows.push([code(fill(name)), PROBES_OF_FOLDER[folder] ?? code(folder), prose(fill(help))]);
      }
    }
  }
  return rows.sort();
}

function containerRows(): string[][] {
  const ofCgroups = FAMILIES.map(({ header }) => {
    const [, name = "", help = ""] = /^# HELP (\S+) (.*)/.exec(header) ?? [];
    return [code(name), prose(help)];
  });
  return [...ofCgroups, ...rowsIn("packages/exposition/src/cadvisor/text.ts", /"(machine_\w+)", "(.*?)"/g)].sort();
}

function exporterRows(): string[][] {
  return [
    ...rowsIn("services/prober/src/main.ts", /name: "(blackbox_\w+)",\s*help: "(.*?)"/g),
    ...rowsIn("services/prober/src/modules/file.ts", /gauge\(\s*"(blackbox_\w+)",\s*"(.*?)"/g),
  ].map(([name, help]) => [name, "prober", help]);
}

function ownRows(): string[][] {
  const rows: string[][] = [];
  const undescribed = new Set<string>();
  for (const file of sourceFiles().filter((path) => !path.startsWith("cli/"))) {
    const source = readText(file);
    const owner = /^services\/([^/]+)/.exec(file)?.[1] ?? "every service";
    for (const [, name = ""] of source.matchAll(/"(picket_\w+)"/g)) undescribed.add(code(name));
    for (const [, constant, name = "", ownHelp] of source.matchAll(OWN_DECLARATION)) {
      const help = ownHelp ?? new RegExp(`formatHeader\\(${constant}, "(.*?)"`).exec(source)?.[1];
      if (help) rows.push([code(name), owner, prose(help)]);
    }
  }
  for (const [name = ""] of rows) undescribed.delete(name);
  if (undescribed.size > 0)
    throw new Error(`Write the help as a string right after the name of ${[...undescribed].join(", ")}.`);
  return rows;
}
