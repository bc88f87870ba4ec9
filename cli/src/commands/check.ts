import { Command } from "commander";
import { CommandFailure, type Context } from "../context.ts";

export function checkCommands({ stdout }: Context): Command[] {
  const command = new Command("check")
    .description("validate files that Picket reads, and explain workloads' container probes")
    .argument("<path...>", "files or folders")
    .option("--strict", "fail on warnings too")
    .addHelpText("after", "\nExample:\n  picket check blackbox.yml probes/ deployment.yaml")
    .action(async (paths: string[], { strict = false }: { strict?: boolean }) => {
      const { validatePaths } = await import("../validate/paths.ts");
      const { errors, warnings } = await validatePaths(paths, (text) => stdout.write(text));
      if (errors > 0 || (strict && warnings > 0)) throw new CommandFailure("");
    });
  return [command];
}
