import { Argument, Command } from "commander";
import { bashScript } from "../completion/bash.ts";
import { fishScript } from "../completion/fish.ts";
import { completionTreeOf } from "../completion/tree.ts";
import { zshScript } from "../completion/zsh.ts";
import type { Context } from "../context.ts";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

const EXAMPLES = `
The script makes the Tab key complete commands, flags, choices and files. Add the line for your shell to its start-up file.

Examples:
  eval "$(picket completion bash)"   # in ~/.bashrc
  source <(picket completion zsh)    # in ~/.zshrc, after compinit
  picket completion fish | source    # in ~/.config/fish/config.fish`;

export function completionCommands({ stdout }: Context): Command[] {
  const command: Command = new Command("completion")
    .description("print the completion script for a shell")
    .addArgument(new Argument("<shell>", "the shell that you use").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", EXAMPLES)
    .action((shell: keyof typeof SCRIPTS) => {
      stdout.write(SCRIPTS[shell](completionTreeOf(command.parent ?? command)));
    });
  return [command];
}
