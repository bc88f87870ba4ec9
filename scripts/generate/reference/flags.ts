import type { Argument, Command, Option } from "commander";
import { addTargetHelp } from "../../../cli/src/commands/probe.ts";
import { variableOf } from "../../../cli/src/environment.ts";
import { createProgram } from "../../../cli/src/main.ts";
import { groupBy } from "../../../packages/api/src/lists.ts";
import { blocks, capitalize, code, linkTo, prose, table } from "./markdown.ts";

/** The flags under one heading of a command's help. The first group has no heading. */
interface FlagGroup {
  readonly heading: string;
  readonly table: string;
}

export async function flagsPage(): Promise<string> {
  const { stdout, stderr } = process;
  const program = createProgram({ env: {}, stdout, stderr, version: "0", signal: AbortSignal.abort() });
  await addTargetHelp(program, ["probe", "--help"]);
  const { commands } = program;
  const shared = sharedGroups(commands);
  const kinds = groupBy(commands, (command) => command.helpGroup().replace(/:$/, ""));
  const indexOf = (members: readonly Command[]): string =>
    table(
      ["Command", "Does"],
      members.map((one) => [linkTo(one.name(), code(one.name())), capitalize(prose(one.description()))]),
    );
  return blocks(
    "# Commands and flags",
    "`picket COMMAND --help` prints the same as this page. Each flag can also be set by its variable, as\n" +
      "[The command](../command.md) explains.",
    ...[...kinds].flatMap(([kind, members]) => [kind && `**${kind}**`, indexOf(members)]),
    ...commands.map((command) => commandSection(command, shared)),
    "## Flags that several commands share",
    ...shared.flatMap(({ heading, table }) => [`### ${heading}`, table]),
  );
}

/** The groups that several commands have, and that are alike in all of them. */
function sharedGroups(commands: readonly Command[]): FlagGroup[] {
  const byHeading = groupBy(commands.flatMap(groupsOf), ({ heading }) => heading);
  return [...byHeading.values()].flatMap(([first, ...others]) =>
    first?.heading && others.length > 0 && others.every(({ table }) => table === first.table) ? [first] : [],
  );
}

function commandSection(command: Command, shared: readonly FlagGroup[]): string {
  const isShared = ({ heading }: FlagGroup): boolean => shared.some((group) => group.heading === heading);
  const groups = groupsOf(command);
  const links = groups.filter(isShared).map(({ heading }) => `- ${linkTo(heading)}`);
  const argumentRows = command.registeredArguments.map((one) => [code(one.name()), ...meaningAndDefault(one)]);
  return blocks(
    `## ${command.name()}`,
    `${capitalize(prose(command.description()))}.`,
    `Usage: ${code(command.createHelp().commandUsage(command))}`,
    notesOf(command),
    argumentRows.length > 0 ? table(["Argument", "Meaning", "Default"], argumentRows) : "",
    ...groups.filter((group) => !isShared(group)).flatMap(({ heading, table }) => [heading && `${heading}:`, table]),
    links.length > 0 ? `It also takes these flags:\n\n${links.join("\n")}` : "",
  );
}

function groupsOf({ options }: Command): FlagGroup[] {
  const visible = options.filter(({ hidden }) => !hidden);
  const groups = [...groupBy(visible, (option) => option.helpGroupHeading?.replace(/:$/, "") ?? "")].map(
    ([heading, members]) => {
      const rows = members.map((option) => [
        code(option.flags),
        ...meaningAndDefault(option),
        code(variableOf(option)),
      ]);
      return { heading, table: table(["Flag", "Meaning", "Default", "Variable"], rows) };
    },
  );
  return groups.sort((a, b) => Number(a.heading !== "") - Number(b.heading !== ""));
}

function meaningAndDefault(input: Option | Argument): [meaning: string, defaultText: string] {
  const [, meaning = "", described] = /^(.*?)(?: \(default: (.*)\))?$/s.exec(input.description) ?? [];
  const choices = input.argChoices ? `: ${input.argChoices.map(code).join(", ")}` : "";
  const value = input.defaultValueDescription ?? input.defaultValue;
  const isShown = typeof value === "number" || (typeof value === "string" && value !== "none");
  // A meaning may begin with a name such as blackbox.yml, which must keep its case.
  const text = /^[a-z]+[ ,]/.test(meaning) ? capitalize(meaning) : meaning;
  return [prose(text) + choices, isShown ? code(String(value)) : prose(described ?? "")];
}

/** What the help prints after the flags. Its indented lines, which are mostly examples, become blocks of code. */
function notesOf(command: Command): string {
  let help = "";
  const writeOut = (text: string): void => {
    help += text;
  };
  command.configureOutput({ writeOut }).outputHelp();
  return help
    .replace(command.helpInformation(), "")
    .replace(/^Every flag can be set .*/m, "")
    .replace(/^\S.*/gm, prose)
    .replace(/(?:^ {2}.*\n)+/gm, (lines) => {
      const language = lines.includes("picket ") ? "sh" : "text";
      return `\n\`\`\`${language}\n${lines.replace(/^ {2}/gm, "")}\`\`\`\n\n`;
    })
    .replace(/\n{3,}/g, "\n\n");
}
