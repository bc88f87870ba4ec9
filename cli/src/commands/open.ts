import { Command } from "commander";
import { kubeconfigFlags } from "../cluster-api-client.ts";
import type { Context } from "../context.ts";
import { integer } from "../flags.ts";
import type { OpenFlags } from "../open/index.ts";
import { allNamespacesFlag } from "../source.ts";

const EXAMPLES = `
It shows what your rights in the cluster allow, and runs until Ctrl-C. The ClusterRole picket-reader gives the whole page.

Example:
  picket open -n shop`;

export function openCommands(context: Context): Command[] {
  const command = new Command("open").description("serve a cluster's web page on this machine, with your own rights");
  for (const flag of kubeconfigFlags()) command.addOption(flag);
  command
    .option("-n, --namespace <name>", "the namespace to show, if not the context's")
    .addOption(allNamespacesFlag())
    .option("--port <n>", "the port on 127.0.0.1 (default: a free one)", integer(0, 65_535))
    .option("--no-browser", "only print the address")
    .addHelpText("after", EXAMPLES)
    .action(async (flags: OpenFlags) =>
      (await import("../open/index.ts")).openPage(flags, context, new URL("web/", import.meta.url)),
    );
  return [command];
}
