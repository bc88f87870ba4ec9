import type { CompletedCommand, CompletedFlag, CompletionTree, ValueOffer } from "./tree.ts";

/** bash splits its own list of words at "=" and ":" too, so this splits the line again. */
const MAIN = `_picket() {
  local line=\${COMP_LINE:0:COMP_POINT} words offer
  read -a words <<<"$line"
  [[ $line == *[^\\\\]' ' ]] && words+=('')
  local last=$((\${#words[@]} - 1))
  local command=\${words[1]} current=\${words[last]} flag='' position=0 at
  ((last == 1)) && command=''

  for ((at = 2; at < last; at++)); do
    if [[ $flag ]]; then flag=''
    elif [[ \${words[at]} != -* ]]; then position=$((position + 1))
    elif _picket_value "$command \${words[at]}"; then flag=\${words[at]}
    fi
  done
  if [[ ! $flag && $current == --*=* ]]; then
    flag=\${current%%=*}
    current=\${current#*=}
  fi

  offer=''
  if [[ ! $flag && $current == -* ]]; then _picket_flags "$command"
  else _picket_value "$command \${flag:-$position}"
  fi
  COMPREPLY=()
  case $offer in
    '<file>') compopt -o default ;;
    '<folder>') compopt -o dirnames ;;
    *) COMPREPLY=($(compgen -W "$offer" -- "$current")) ;;
  esac
}
complete -F _picket picket`;

export function bashScript({ flags, commands }: CompletionTree): string {
  const flagsCase = (name: string, own: readonly CompletedFlag[]): string =>
    `    '${name}') offer='${own.flatMap(({ names }) => names).join(" ")}' ;;`;
  return [
    "# Completion of the picket command, for bash 4 and later.",
    "_picket_flags() {",
    "  case $1 in",
    flagsCase("", flags),
    ...commands.map((command) => flagsCase(command.name, command.flags)),
    "  esac",
    "}",
    "",
    '# Takes "COMMAND FLAG" or "COMMAND POSITION", and fails if no value goes there.',
    "_picket_value() {",
    "  case $1 in",
    valueCase(
      ["' 0'"],
      commands.map(({ name }) => name),
    ),
    ...commands.flatMap(valueCases),
    "    *) return 1 ;;",
    "  esac",
    "}",
    "",
    MAIN,
    "",
  ].join("\n");
}

function valueCases(command: CompletedCommand): string[] {
  const ofFlags = command.flags.flatMap(({ names, value }) => {
    const patterns = names.map((name) => `'${command.name} ${name}'`);
    return value === undefined ? [] : [valueCase(patterns, value)];
  });
  const ofArguments = command.arguments.map(({ value, repeats }, position) =>
    valueCase([`'${command.name} '${repeats ? "[0-9]*" : position}`], value),
  );
  return [...ofFlags, ...ofArguments];
}

function valueCase(patterns: readonly string[], value: ValueOffer): string {
  const offer = typeof value === "string" ? { file: "<file>", folder: "<folder>", text: "" }[value] : value.join(" ");
  return `    ${patterns.join(" | ")}) offer='${offer}' ;;`;
}
