import { Argument, type Command } from "commander";
import { ApiClient, formatJson, type ReaderFlags, readerCommand } from "../api-client.ts";
import type { Context } from "../context.ts";
import { printable } from "../table.ts";

export function notifyCommands(context: Context): Command[] {
  const command = readerCommand("notify", "send a sample notification to a Receiver")
    .addArgument(new Argument("<action>", "what to do").choices(["test"]))
    .argument("<receiver>", "the Receiver's name, or NAMESPACE/NAME")
    .option("-n, --namespace <name>", "the Receiver's namespace")
    .addHelpText("after", "\nExample:\n  picket notify test on-call")
    .action(async (_: string, name: string, flags: ReaderFlags & { namespace?: string }) => {
      const query = { receiver: flags.namespace ? `${flags.namespace}/${name}` : name };
      const sent = await new ApiClient(flags, context).post<{ receiver: string }>("notify-test", query);
      context.stdout.write(
        `${flags.output === "json" ? formatJson(sent, 2) : `${printable(sent.receiver)} took the sample.`}\n`,
      );
    });
  return [command];
}
