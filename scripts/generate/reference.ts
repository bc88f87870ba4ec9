import { variableOf } from "../../cli/src/environment.ts";
import { createProgram } from "../../cli/src/main.ts";
import { catalogOf } from "../../packages/bus/src/catalog.ts";
import { type BusRole, type NatsPermissions, permissionsOf, ROLES } from "../../packages/bus/src/grants.ts";
import { BusNames } from "../../packages/bus/src/names.ts";
import { type GeneratedFiles, readText, sourceFiles } from "./files.ts";

/** A metric's name where the source declares it. The groups are the constant that holds it, the name and the help. */
const METRIC_DECLARATION = /(?:const (\w+) = |name: |(?:\w\(|\[)\s*)"(picket_\w+)"(?:,\s*(?:help: )?"(.*?)"[,)])?/g;

const code = (text: string): string => `\`${text}\``;
const prose = (text: string): string => text.replace(/[<$*]/g, "\\$&");

/** The pages of the manual that are made from the code. */
export function referenceFiles(): GeneratedFiles {
  return {
    "docs/reference/flags.md": flagsPage(),
    "docs/reference/metrics.md": metricsPage(),
    "docs/reference/subjects.md": subjectsPage(),
  };
}

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`)
    .join("");
}

function flagsPage(): string {
  const { stdout, stderr } = process;
  const { commands } = createProgram({ env: {}, stdout, stderr, version: "0", signal: AbortSignal.abort() });
  const sections = commands.map((command) => {
    const help = command.createHelp();
    const rows = command.options
      .filter(({ hidden }) => !hidden)
      .map((option) => [code(option.flags), code(variableOf(option)), prose(help.optionDescription(option))]);
    const usage = `## ${command.name()}\n\n${code(help.commandUsage(command))}: ${command.description()}.\n`;
    return rows.length > 0 ? `${usage}\n${table(["Flag", "Variable", "Meaning"], rows)}` : usage;
  });
  return ["# Flags\n", "[The command](../command.md) says how variables are read.\n", ...sections].join("\n");
}

function metricsPage(): string {
  const rows: string[][] = [];
  const undescribed = new Set<string>();
  for (const file of sourceFiles().filter((path) => !path.startsWith("cli/"))) {
    const source = readText(file);
    const owner = /^services\/([^/]+)/.exec(file)?.[1] ?? "every service";
    for (const [, name = ""] of source.matchAll(/"(picket_\w+)"/g)) undescribed.add(code(name));
    for (const [, constant, name = "", ownHelp] of source.matchAll(METRIC_DECLARATION)) {
      const help = ownHelp ?? new RegExp(`formatHeader\\(${constant}, "(.*?)"`).exec(source)?.[1];
      if (help) rows.push([code(name), owner, prose(help)]);
    }
  }
  for (const [name = ""] of rows) undescribed.delete(name);
  if (undescribed.size > 0)
    throw new Error(`Write the help as a string right after the name of ${[...undescribed].join(", ")}.`);
  return `# Metrics

These are Picket's own. The series that it has in common with the tools that it replaces are under
[Scraping Picket](../prometheus.md), [Resource metrics](../resource-metrics.md) and [Node problems](../node-problems.md),
and those for autoscalers under [The metrics APIs](../metrics-apis.md).

${table(["Metric", "Served by", "Meaning"], rows.sort())}`;
}

function subjectsPage(): string {
  const names = new BusNames("CLUSTER");
  const rolesThat = (may: (permissions: NatsPermissions, role: BusRole) => boolean): string =>
    ROLES.filter((role) => may(permissionsOf(role, "CLUSTER"), role)).join(", ") || "none";
  // On some channels a role may publish only under its own name.
  const writersOf = (subjects: string): string =>
    rolesThat(({ publish }, role) => publish.includes(subjects) || publish.includes(subjects.replace("*", role)));

  const stored = Object.values(catalogOf(names)).map(({ subjects, stream }) => {
    const reading = new RegExp(`(NEXT|GET)\\.${stream}\\b`);
    const readers = rolesThat(({ publish }) => publish.some((subject) => reading.test(subject)));
    return [code(subjects), code(stream), writersOf(subjects), readers];
  });
  const unstored = (["mesh-conditions", "mesh-plans", "mesh-reports", "stats", "trials", "troubles"] as const).map(
    (channel) => {
      const subjects = names.subjects(channel);
      return [code(subjects), "none", writersOf(subjects), rolesThat(({ subscribe }) => subscribe.includes(subjects))];
    },
  );
  return `# Subjects

[Architecture](../architecture.md#channels) says what each carries and for how long, and [\`proto/\`](../../proto/picket/v1)
has the messages. Writers and readers are those that the closed bus permits within one cluster; a hub's operator writes
its edges' \`offers\`.

${table(["Subjects", "Stream", "Writers", "Readers"], [...stored, ...unstored].sort())}`;
}
