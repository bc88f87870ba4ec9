import type { Command } from "commander";
import { clusterFlag } from "./clusters.ts";
import { allNamespacesFlag } from "./source.ts";

export interface ScopeFlags {
  readonly namespace?: string;
  readonly allNamespaces?: boolean;
  readonly selector?: string;
  readonly cluster?: string;
}

/** The ways to choose targets that `status` and `watch` share. */
export function addTargetFlags(command: Command): Command {
  return command
    .argument("[text]", "only Probes or targets whose name contains this text")
    .option("-n, --namespace <name>", "only the Probes of this namespace")
    .addOption(allNamespacesFlag())
    .option("-l, --selector <selector>", "only targets whose labels match, such as team=web")
    .addOption(clusterFlag());
}

export function scopeQuery(flags: ScopeFlags, search?: string): Record<string, string | undefined> {
  const namespace = flags.allNamespaces ? undefined : flags.namespace;
  return { search, namespace, labelSelector: flags.selector, cluster: flags.cluster };
}
