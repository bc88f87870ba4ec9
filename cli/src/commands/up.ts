import type { Command } from "commander";
import type { Context } from "../context.ts";
import { integer, repeatable, withDefault } from "../flags.ts";
import { serviceCommand } from "../service-command.ts";
import type { UpFlags } from "../up/run.ts";

export function upCommands(context: Context): Command[] {
  const command = serviceCommand("up", "run the whole platform on this machine", "127.0.0.1:9720")
    .addOption(repeatable("--probes <path>", "a file or folder of Probe objects, which is watched"))
    .option("--modules <file>", "blackbox.yml, or the ConfigMap that holds it (default: the built-in modules)")
    .option("--data-dir <dir>", "where to keep state (default: a temporary folder, removed at the end)")
    .option("--kubeconfig <file>", "a cluster to work with; without this flag none is touched")
    .addOption(withDefault("--workers <n>", "how many prober processes to run", integer(1, 64), "1"))
    .addHelpText(
      "after",
      "\nWithout --nats it runs a NATS server of its own.\n\nExample:\n  picket up --probes probes/ --modules blackbox.yml",
    )
    .action(async (flags: UpFlags) => {
      const { runUp } = await import("../up/run.ts");
      await runUp(flags, context);
    });
  return [command];
}
