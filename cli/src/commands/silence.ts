import { parsePrometheusDurationMs } from "@picket/go/durations";
import { type Command, Option } from "commander";
import { readerCommand } from "../api-client.ts";
import type { Context } from "../context.ts";
import { kubeconfigFlag, parser } from "../flags.ts";
import type { SilenceFlags } from "../silence.ts";

const EXAMPLES = `
Picket goes on probing during the window. With "picket up", the window is a file in the data directory. In a cluster,
it is an object.

Examples:
  picket silence shop/web --for 2h --reason "moving the database"
  picket silence https://shop.example/cart --for 30m --dry-run`;

const length = parser((text) => parsePrometheusDurationMs(text) || undefined, "Use a duration such as 30m, 2h or 1d.");

export function silenceCommands(context: Context): Command[] {
  const command = readerCommand("silence", "make a MaintenanceWindow that begins now")
    .argument("<name>", "a Probe's name, NAMESPACE/NAME, or a whole target")
    .addOption(new Option("--for <duration>", "how long the window lasts").argParser(length).makeOptionMandatory())
    .option("--reason <text>", "the reason, for others to read")
    .option("-n, --namespace <name>", "the Probe's namespace")
    .addOption(kubeconfigFlag())
    .option("--dry-run", "print the MaintenanceWindow, and do not create it")
    .addHelpText("after", EXAMPLES)
    .action(async (name: string, flags: SilenceFlags) => (await import("../silence.ts")).silence(name, flags, context));
  return [command];
}
