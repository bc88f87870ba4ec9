import { hostname } from "node:os";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { duration, name, withDefault } from "../flags.ts";
import { type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

interface Flags extends ServiceFlags {
  readonly nodeName?: string;
  readonly hostRoot: string;
  readonly interval: number;
}

export function nodeAgentCommands(context: Context): Command[] {
  const command = serviceCommand("node-agent", "measure this node and detect its problems", ":19901")
    .option("--node-name <name>", "this node's name (default: $NODE_NAME, else the host name)", name)
    .option("--host-root <dir>", "where the host's files are mounted", "/")
    .addOption(withDefault("--interval <duration>", "how often to read the cgroups", duration(1000), "5s"))
    .action(async (flags: Flags) => {
      const { runNodeAgent } = await import("@picket/node-agent");
      const nodeName = flags.nodeName ?? (context.env.NODE_NAME || hostname().toLowerCase());
      const options = await serviceOptions("node-agent", flags, context);
      await runNodeAgent(
        { ...options, nodeName, hostRoot: flags.hostRoot, intervalMs: flags.interval },
        context.signal,
      );
    });
  return [command];
}
