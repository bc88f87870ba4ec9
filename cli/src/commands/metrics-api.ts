import type { Command } from "commander";
import type { Context } from "../context.ts";
import { duration, kubeconfigFlag, withDefault } from "../flags.ts";
import { needBus, type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

interface Flags extends ServiceFlags {
  readonly kubeconfig?: string;
  readonly window: number;
}

export function metricsApiCommands(context: Context): Command[] {
  const command = serviceCommand("metrics-api", "serve results to Prometheus, Kubernetes and the CLI", ":9720")
    .addOption(kubeconfigFlag())
    .addOption(withDefault("--window <duration>", "the span over which rates are averaged", duration(1000), "15s"))
    .action(async (flags: Flags) => {
      const [{ runMetricsApi }, { Kube }] = await Promise.all([import("@picket/metrics-api"), import("@picket/kube")]);
      const options = await serviceOptions("metrics-api", flags, context);
      const bus = needBus(options.bus);
      const kube = await Kube.load(flags.kubeconfig, context.env);
      await runMetricsApi({ ...options, bus, kube, windowMs: flags.window }, context.signal);
    });
  return [command];
}
