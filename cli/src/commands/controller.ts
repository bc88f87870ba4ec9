import { UsageError } from "@picket/service/errors";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { deploymentFlag, duration, integer, kubeconfigFlag, name, withDefault } from "../flags.ts";
import { type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

interface Flags extends ServiceFlags {
  readonly kubeconfig?: string;
  readonly config?: string;
  readonly deployment?: string;
  readonly leaseDuration: number;
  readonly probeEventThreshold: number;
  readonly location?: string;
  readonly allowExec?: boolean;
  readonly allowEvict?: boolean;
  readonly allowHost?: boolean;
}

export function controllerCommands(context: Context): Command[] {
  const command = serviceCommand(
    "controller",
    "write Events and node conditions, taint and drain nodes, and run HealthChecks",
    ":9722",
  )
    .addOption(kubeconfigFlag())
    .addOption(deploymentFlag())
    .option("--config <file>", "taint and drain rules, reloaded on change (default: none, so no node is tainted)")
    .addOption(
      withDefault("--lease-duration <duration>", "how long a standby waits for a silent leader", duration(2000), "15s"),
    )
    .addOption(
      withDefault(
        "--probe-event-threshold <n>",
        "results in a row before a target's change becomes an Event; 0 turns these Events off",
        integer(0, 1000),
        "3",
      ),
    )
    .option("--location <name>", 'the location of the probers that run HealthChecks (default: "default")', name)
    .option("--allow-exec", "let HealthChecks run commands in pods")
    .option("--allow-evict", "let HealthChecks evict pods")
    .option("--allow-host", "let HealthChecks probe a host other than the pod")
    .addHelpText(
      "after",
      "\nExample:\n  picket controller --nats nats://127.0.0.1:4222 --kubeconfig ~/.kube/config --config rules.yaml",
    )
    .action(async (flags: Flags) => {
      const { runControllerService } = await import("@picket/controller");
      const { Kube } = await import("@picket/kube");
      const options = await serviceOptions("controller", flags, context);
      const kube = await Kube.load(flags.kubeconfig, context.env);
      if (!kube) throw new UsageError("the controller needs a cluster: give --kubeconfig, or set KUBECONFIG");
      const { location, allowExec = false, allowEvict = false, allowHost = false } = flags;
      const leaseSeconds = Math.ceil(flags.leaseDuration / 1000);
      await runControllerService(
        {
          ...options,
          kube,
          leaseSeconds,
          config: flags.config,
          deployment: flags.deployment,
          probeEventThreshold: flags.probeEventThreshold,
          healthChecks: { location, allowExec, allowEvict, allowHost },
        },
        context.signal,
      );
    });
  return [command];
}
