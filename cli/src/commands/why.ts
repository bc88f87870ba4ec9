import type { WhyJson } from "@picket/api";
import type { Command } from "commander";
import { clusterFlag } from "../clusters.ts";
import { paintFor } from "../colours.ts";
import { CommandFailure, type Context } from "../context.ts";
import { allNamespacesFlag, printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { formatWhy } from "../why-report.ts";

const EXAMPLES = `
For a Service, an Ingress or a HealthCheck it also shows the pods behind it, with their OOM kills, throttling and node
problems of the same minutes.

Examples:
  picket why https://shop.example/cart
  picket why shop/gate`;

export function whyCommands(context: Context): Command[] {
  const command = sourceCommand("why", "explain the state of a target or a HealthCheck")
    .argument("<target>", "a target, the name of a Probe or a HealthCheck, or a part of one")
    .option("-n, --namespace <name>", "only in this namespace")
    .addOption(allNamespacesFlag())
    .addOption(clusterFlag())
    .addHelpText("after", EXAMPLES)
    .action(async (name: string, flags: SourceFlags & { cluster?: string }) => {
      const query = { name, cluster: flags.cluster };
      const format = (body: WhyJson): string => formatWhy(body, paintFor(context));
      const { targets, healthChecks } = await printFromApi("why", query, flags, context, format, { name });
      if (targets.total + healthChecks.total > 0) return;
      throw new CommandFailure('no target, Probe or HealthCheck has such a name; "picket status" lists the targets');
    });
  return [command];
}
