import type { CompletedCommand, CompletedFlag, CompletionTree, ValueOffer } from "./tree.ts";

const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The script works both when it is sourced and as the file `_picket` in a folder of `fpath`. */
export function zshScript({ flags, commands }: CompletionTree): string {
  return `#compdef picket
_picket() {
  local context state state_descr line
  local -A opt_args
  local -a picket_commands=(
    ${commands.map(({ name, description }) => quote(`${name}:${description}`)).join("\n    ")}
  )
  _arguments ${flags.flatMap(flagSpecs).join(" ")} '1: :->command' '*:: :->arguments' && return
  if [[ $state == command ]]; then
    _describe command picket_commands
    return
  fi
  case $words[1] in
${commands.map(commandCase).join("\n")}
  esac
}

if [[ $funcstack[1] == _picket ]]; then _picket "$@"; else compdef _picket picket; fi
`;
}

function commandCase(command: CompletedCommand): string {
  const ofArguments = command.arguments.map(({ value, repeats }) => quote(`${repeats ? "*" : ""}:${actionOf(value)}`));
  const specs = [...command.flags.flatMap(flagSpecs), ...ofArguments];
  return `    ${command.name}) _arguments \\\n      ${specs.join(" \\\n      ")} ;;`;
}

/** Each is marked as repeatable, since the command takes any flag twice. */
function flagSpecs({ names, description, value }: CompletedFlag): string[] {
  const explanation = `[${description.replace(/[[\]:\\]/g, "\\$&")}]`;
  return names.map((name) => {
    if (value === undefined) return quote(`*${name}${explanation}`);
    return quote(`*${name}${name.startsWith("--") ? "=" : "+"}${explanation}:${actionOf(value)}`);
  });
}

/** Text gets an empty list. With no action, zsh would show a hint, and would not complete a flag in that place. */
function actionOf(value: ValueOffer): string {
  if (typeof value !== "string") return `value:(${value.join(" ")})`;
  return { file: "file:_files", folder: "folder:_path_files -/", text: "value:()" }[value];
}
