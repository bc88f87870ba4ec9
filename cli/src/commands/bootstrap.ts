import type { ApiGroup } from "@picket/bootstrap/api-services";
import type { Address } from "@picket/service/address";
import { UsageError } from "@picket/service/errors";
import { Command } from "commander";
import { needKube } from "../cluster.ts";
import type { Context } from "../context.ts";
import { deploymentFlag, duration, integer, kubeconfigFlag, name, parser, repeatable, withDefault } from "../flags.ts";
import { address, type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

const GROUP_FLAGS = {
  resourceMetrics: "metrics.k8s.io",
  customMetrics: "custom.metrics.k8s.io",
  externalMetrics: "external.metrics.k8s.io",
  statusApi: "status.picket.dev",
} as const;
type GroupFlag = keyof typeof GROUP_FLAGS;

interface BootstrapFlags extends ServiceFlags, Partial<Record<GroupFlag, boolean>> {
  readonly kubeconfig?: string;
  readonly deployment?: string;
  readonly takeOver: readonly ApiGroup[];
  readonly splitMetricsApi?: boolean;
  readonly streamReplicas: number;
  readonly certificateValidity: number;
  readonly identityListen?: Address;
  readonly agentAccount: string;
  readonly edges?: string;
  readonly hubName: readonly string[];
  readonly acceptHubChecks?: boolean;
}

export function bootstrapCommands(context: Context): Command[] {
  return [bootstrapCommand(context), natsUsersCommand(context)];
}

function bootstrapCommand(context: Context): Command {
  const groups = Object.values(GROUP_FLAGS);
  const group = parser((text) => groups.find((known) => known === text), `Use one of ${groups.join(", ")}.`);
  const host = parser((text) => /^[\w-]+(?:\.[\w-]+)*$/.exec(text)?.[0], "Use a DNS name, with no port.");
  return serviceCommand("bootstrap", "create and maintain Picket's certificates, streams and APIServices", ":9723")
    .addOption(kubeconfigFlag())
    .addOption(deploymentFlag())
    .option("--resource-metrics", "register metrics.k8s.io, if it has no owner")
    .option("--custom-metrics", "register custom.metrics.k8s.io, if it has no owner")
    .option("--external-metrics", "register external.metrics.k8s.io, if it has no owner")
    .option("--status-api", "register status.picket.dev, which has targets and incidents")
    .option("--split-metrics-api", "make its parts' certificates, and lead the metrics groups to picket-autoscaling")
    .addOption(
      repeatable(
        "--take-over <group>",
        "register this API group even if it has an owner, and save the owner's APIService",
        group,
      ),
    )
    .addOption(withDefault("--stream-replicas <n>", "how many NATS servers hold each stream", integer(1, 5), "1"))
    .addOption(
      withDefault("--certificate-validity <duration>", "how long certificates last", duration(60_000), "2160h"),
    )
    .optionsGroup("Nodes' identities:")
    .option("--identity-listen <host:port>", "issue agents' certificates here, and answer NATS's auth callout", address)
    .option("--agent-account <name>", "the agents' service account, in this namespace", name, "picket-node-agent")
    .optionsGroup("Federation:")
    .option(
      "--edges <dir>",
      "run as a hub; the folder is watched, and has one file for each edge, with that edge's token",
    )
    .addOption(repeatable("--hub-name <host>", "a DNS name by which edges reach this hub, for its certificate", host))
    .option("--accept-hub-checks", "on an edge, run the Probes that the hub places here")
    .addHelpText(
      "after",
      "\nPicket's manifests run this service for you.\n\nExample:\n  picket bootstrap --nats tls://picket-nats:4222 --resource-metrics",
    )
    .action(async (flags: BootstrapFlags) => {
      const givenFlags = (Object.keys(GROUP_FLAGS) as GroupFlag[]).filter((flag) => flags[flag]);
      const serve = givenFlags.map((flag) => GROUP_FLAGS[flag]);
      const unserved = flags.takeOver.find((each) => !serve.includes(each));
      if (unserved) throw new UsageError(`--take-over ${unserved} also needs the flag that registers that group`);
      const { runBootstrap } = await import("@picket/bootstrap");
      const options = await serviceOptions("bootstrap", flags, context);
      const kube = await needKube(flags.kubeconfig, context);
      const { takeOver, splitMetricsApi: isSplit, streamReplicas, certificateValidity: certificateValidMs } = flags;
      const federation = { edgesDir: flags.edges, hubNames: flags.hubName, acceptsHubChecks: flags.acceptHubChecks };
      const own = { kube, deployment: flags.deployment, serve, takeOver, isSplit, streamReplicas, certificateValidMs };
      const identities = { identityListen: flags.identityListen, agentAccount: flags.agentAccount };
      await runBootstrap({ ...options, ...federation, ...identities, ...own }, context.signal);
    });
}

function natsUsersCommand(context: Context): Command {
  return new Command("nats-users")
    .description("print each service's NATS permissions, for a server of your own")
    .option("--cluster <name>", "the value of the services' --cluster", name)
    .addOption(
      repeatable(
        "--node <name>",
        "give this node's agent a user of its own; the agents then have no shared user",
        name,
      ),
    )
    .addHelpText("after", "\nExample:\n  picket nats-users --cluster eu-1 --node db-1 --node db-2 > picket-users.conf")
    .action(async ({ cluster, node: nodes }: { cluster?: string; node: readonly string[] }) => {
      const { natsUsers, natsUsersOfNodes } = await import("@picket/bootstrap/nats-users");
      context.stdout.write(nodes.length > 0 ? natsUsersOfNodes(cluster, nodes) : natsUsers(cluster));
    });
}
