import { SORT_KEYS, type SortKey, type UsageListJson } from "@picket/api";
import { UsageError } from "@picket/service/errors";
import { Argument, type Command, Option } from "commander";
import { byCluster, clusterFlag, rowsIn } from "../clusters.ts";
import type { Context } from "../context.ts";
import { parser } from "../flags.ts";
import { allNamespacesFlag, printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { type ScopeFlags, scopeQuery } from "../target-flags.ts";
import { formatUsage } from "../usage-table.ts";

interface Flags extends SourceFlags, ScopeFlags {
  readonly containers?: boolean;
  readonly sortBy: SortKey;
}

/** With the short forms that kubectl takes. */
const KINDS = [
  ["nodes", "node", "no"],
  ["pods", "pod", "po"],
  ["services", "service"],
];

const kind = parser((text) => KINDS.find((names) => names.includes(text))?.[0], "Use nodes, pods or services.");

const EXAMPLES = `
CPU is in thousandths of a core, and memory is the working set. THROTTLED is the share of scheduler periods in which
the CPU limit was reached. PRESSURE is the share of time in which some task waited for CPU, memory and I/O. Where
a kubelet stands in for an agent, MEASURED BY says so, and there is only CPU and memory.

Examples:
  picket top nodes
  picket top pods -n shop -l app=web --containers
  picket top pods --sort-by throttling
  picket top services --sort-by memory`;

export function topCommands(context: Context): Command[] {
  const kinds = new Argument("[kind]", "what to show; services are systemd's services and Docker's containers").choices(
    KINDS.map(([plural = ""]) => plural),
  );
  const command = sourceCommand("top", "show what nodes, pods and services use")
    .addArgument(kinds.argParser(kind).default("nodes"))
    .argument("[name]", "only the node, pod or service of this name")
    .option("-n, --namespace <name>", "only the pods of this namespace")
    .addOption(allNamespacesFlag())
    .option("-l, --selector <selector>", "only nodes or pods whose labels match, such as app=web; needs a cluster")
    .option("--containers", "show a row for each container of a pod")
    .addOption(new Option("--sort-by <column>", "the order, largest first").choices(SORT_KEYS).default("name"))
    .addOption(clusterFlag())
    .addHelpText("after", EXAMPLES)
    .action(async (kind: "nodes" | "pods" | "services", name: string | undefined, flags: Flags) => {
      const { sortBy, containers = false } = flags;
      if (containers && kind !== "pods") throw new UsageError('--containers goes with "picket top pods"');
      const scope = scopeQuery(flags);
      const query = { ...scope, name, sortBy };
      const nothing = `No ${kind} to show${name || scope.namespace || scope.labelSelector ? " that match" : ""}.`;
      const hint = "Usage appears once an agent on Linux has reported twice.";
      const format = (rows: readonly object[]): string =>
        formatUsage({ [kind]: rows }, { containers, sortBy }) ?? `${nothing} ${hint}\n`;
      const formatAll = (body: UsageListJson): string => {
        const shown = body.clusters?.filter(({ name }) => (flags.cluster ?? name) === name);
        const rows: readonly object[] = body[kind] ?? [];
        return shown ? byCluster(shown, (cluster) => format(rowsIn(cluster, rows))) : format(rows);
      };
      await printFromApi(kind, query, flags, context, formatAll, { isOfNodes: kind !== "pods" });
    });
  return [command];
}
