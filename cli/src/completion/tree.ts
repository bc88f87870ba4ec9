import type { Argument, Command, Option } from "commander";

/** What a shell can offer for a value: these words, a path, or nothing, since any text will do. */
export type ValueOffer = readonly string[] | "file" | "folder" | "text";

export interface CompletedFlag {
  /** The short form comes first, if there is one. */
  readonly names: readonly string[];
  readonly description: string;
  /** It is absent for a flag that takes no value. */
  readonly value?: ValueOffer;
}

export interface CompletedArgument {
  readonly value: ValueOffer;
  readonly repeats: boolean;
}

export interface CompletedCommand {
  readonly name: string;
  readonly description: string;
  readonly flags: readonly CompletedFlag[];
  readonly arguments: readonly CompletedArgument[];
}

export interface CompletionTree {
  /** The flags that come before any command. */
  readonly flags: readonly CompletedFlag[];
  readonly commands: readonly CompletedCommand[];
}

/** All that `--help` shows, in the form that the shells' scripts need. */
export function completionTreeOf(program: Command): CompletionTree {
  const help = program.createHelp();
  const flagsOf = (command: Command): CompletedFlag[] => help.visibleOptions(command).map(flagOf);
  const ofHelp = [{ value: program.commands.map((command) => command.name()), repeats: false }];
  const commands = help.visibleCommands(program).map((command) => ({
    name: command.name(),
    description: command.description(),
    flags: flagsOf(command),
    arguments: command.name() === "help" ? ofHelp : command.registeredArguments.map(argumentOf),
  }));
  return { flags: flagsOf(program), commands };
}

function flagOf({ short, long, flags, description, argChoices }: Option): CompletedFlag {
  const placeholder = /[<[](.*)[>\]]/.exec(flags)?.[1];
  return {
    names: [short, long].filter((name) => name !== undefined),
    description: description.replace(/ \(default: .*/, ""),
    value: placeholder === undefined ? undefined : (argChoices ?? offerFor(placeholder)),
  };
}

function argumentOf(argument: Argument): CompletedArgument {
  return { value: argument.argChoices ?? offerFor(argument.name()), repeats: argument.variadic };
}

/** A value's placeholder, as in `--modules <file>`, says whether it is a path. */
function offerFor(placeholder: string): ValueOffer {
  if (["file", "files", "path"].includes(placeholder)) return "file";
  return placeholder === "dir" ? "folder" : "text";
}
