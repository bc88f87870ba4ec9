import type { CompletedCommand, CompletedFlag, CompletionTree, ValueOffer } from "./tree.ts";

const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

const HEAD = `# Completion of the picket command, for fish.
function __picket_command_is
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

complete -c picket -e
complete -c picket -f`;

export function fishScript({ flags, commands }: CompletionTree): string {
  const atStart = "complete -c picket -n __picket_command_is";
  return [
    HEAD,
    ...flags.map((flag) => `${atStart} ${flagOptions(flag)}`),
    ...commands.map(({ name, description }) => `${atStart} -a ${name} -d ${quote(description)}`),
    ...commands.flatMap(commandLines),
    "",
  ].join("\n");
}

function commandLines(command: CompletedCommand): string[] {
  const when = (more = ""): string => `complete -c picket -n '__picket_command_is ${command.name}${more}'`;
  const ofArguments = command.arguments.flatMap(({ value, repeats }) => {
    if (value === "text") return [];
    const once = repeats || typeof value === "string" ? "" : `; and not __fish_seen_subcommand_from ${value.join(" ")}`;
    return [`${when(once)} ${valueOptions(value)}`];
  });
  return [...command.flags.map((flag) => `${when()} ${flagOptions(flag)}`), ...ofArguments];
}

function flagOptions({ names, description, value }: CompletedFlag): string {
  const spellings = names.map((name) => (name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  return [...spellings, "-d", quote(description), ...(value === undefined ? [] : ["-r", valueOptions(value)])].join(
    " ",
  );
}

function valueOptions(value: ValueOffer): string {
  if (typeof value !== "string") return `-f -a ${quote(value.join(" "))}`;
  return { file: "-F", folder: "-f -a '(__fish_complete_directories)'", text: "-f" }[value];
}
