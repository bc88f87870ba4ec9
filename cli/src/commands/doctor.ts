import type { Kube } from "@picket/kube";
import { describeError } from "@picket/service/errors";
import { Argument, type Command } from "commander";
import { formatJson, type ReaderFlags, readerCommand } from "../api-client.ts";
import { paintFor } from "../colours.ts";
import { CommandFailure, type Context } from "../context.ts";
import { type Finding, failed, skipped } from "../doctor/finding.ts";
import { integer, kubeconfigFlag, withDefault } from "../flags.ts";
import { addIdentityFlags, type IdentityFlags } from "../identity-flags.ts";
import { addNatsFlags } from "../nats-flags.ts";
import { formatTable } from "../table.ts";

interface DoctorFlags extends ReaderFlags, IdentityFlags {
  readonly kubeconfig?: string;
  readonly namespace: string;
  readonly hostRoot: string;
  readonly streamReplicas: number;
}

const TOPICS = {
  bus: async (flags, context) => (await import("../doctor/bus.ts")).examineBus(flags, context),
  faults: async (flags, context) => (await import("../doctor/faults.ts")).examineFaults(flags, context),
  rbac: async (flags, context) => inCluster((await import("../doctor/cluster.ts")).examineRights, flags, context),
  apiservices: async (flags, context) =>
    inCluster((await import("../doctor/cluster.ts")).examineApiServices, flags, context),
  prometheus: async (flags, context) =>
    inCluster((await import("../doctor/prometheus.ts")).examinePrometheus, flags, context),
  storage: async (flags, context) => inCluster((await import("../doctor/storage.ts")).examineStorage, flags, context),
  icmp: async (_, context) => (await import("../doctor/machine.ts")).examineIcmp(context),
  host: async ({ hostRoot }) => (await import("../doctor/machine.ts")).examineHost(hostRoot),
} satisfies Record<string, (flags: DoctorFlags, context: Context) => Promise<Finding[]>>;

type Topic = keyof typeof TOPICS;

const EXAMPLES = `
This changes no setting and probes no target. The parts icmp and host test the machine or pod in which you run it.

Examples:
  picket doctor
  picket doctor rbac apiservices storage --kubeconfig ~/.kube/config
  kubectl -n picket exec deployment/picket-prober -- picket doctor bus icmp
  kubectl -n picket exec daemonset/picket-node-agent -- picket doctor bus host`;

export function doctorCommands(context: Context): Command[] {
  const command = addNatsFlags(
    readerCommand("doctor", "test that Picket has what it needs, and say how to mend what is missing"),
  )
    .addArgument(new Argument("[part...]", "test only these parts").choices(Object.keys(TOPICS)))
    .addOption(kubeconfigFlag())
    .option("-n, --namespace <name>", "where Picket is installed", "picket")
    .option("--host-root <dir>", "where the host's / is mounted", "/")
    .addOption(
      withDefault("--stream-replicas <n>", "with --nats, how many servers should hold each stream", integer(1, 5), "1"),
    )
    .addHelpText("after", EXAMPLES)
    .action(async (chosen: Topic[], flags: DoctorFlags) => {
      const findings: (Finding & { check: Topic })[] = [];
      for (const check of chosen.length > 0 ? new Set(chosen) : (Object.keys(TOPICS) as Topic[])) {
        // Two topics may come upon the same fault.
        const told = new Set(findings.filter(({ status }) => status !== "skipped").map(({ text }) => text));
        const found = (await TOPICS[check](flags, context)).filter(({ text }) => !told.has(text));
        for (const finding of found) findings.push({ check, ...finding });
      }
      const rows = findings.flatMap(({ check, status, text, mend }) => [
        [status, check, text],
        ...(mend ? [["", "", `→ ${mend}`]] : []),
      ]);
      const table = formatTable(rows, { column: 0, paint: paintFor(context) });
      context.stdout.write(flags.output === "json" ? `${formatJson({ findings }, 2)}\n` : table);
      if (findings.some(({ status }) => status === "FAILED")) throw new CommandFailure("");
    });
  return [addIdentityFlags(command)];
}

async function inCluster(
  examine: (kube: Kube, namespace: string, signal: AbortSignal) => Promise<Finding[]>,
  flags: DoctorFlags,
  { env, signal }: Context,
): Promise<Finding[]> {
  const kube = await (await import("@picket/kube")).Kube.load(flags.kubeconfig, env);
  if (!kube) return [skipped("there is no cluster to ask; give --kubeconfig")];
  try {
    return await examine(kube, flags.namespace, signal);
  } catch (error) {
    const mend = "Use an administrator's kubeconfig for a cluster that is up.";
    return [failed(`cannot ask ${kube.server}: ${describeError(error)}`, mend)];
  } finally {
    kube.close();
  }
}
