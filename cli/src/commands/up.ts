import type { Command } from "commander";
import type { Context } from "../context.ts";
import { integer, repeatable, withDefault } from "../flags.ts";
import { moduleGrantFlag } from "../module-grant-flag.ts";
import { addRemoteWriteFlags } from "../remote-write-flags.ts";
import { address, serviceCommand } from "../service-command.ts";
import type { UpFlags } from "../up/run.ts";
import { addRecordingFlags } from "./recorder.ts";

const EXAMPLES = `
Without --nats, Picket runs a NATS server of its own.

Example:
  picket up --probes probes/ --modules blackbox.yml

A hub and an edge:
  mkdir edges && openssl rand -hex 16 > edges/eu
  picket up --cluster hub --edges edges/ --probes probes/
  picket up --cluster eu --hub 127.0.0.1:7422 --hub-token-file edges/eu --accept-hub-checks --listen 127.0.0.1:9721`;

export function upCommands(context: Context): Command[] {
  const command = serviceCommand("up", "run all of Picket on this machine", "127.0.0.1:9720")
    .addOption(
      repeatable(
        "--probes <path>",
        "a file or folder to watch for Probes, ProbeModules, Receivers and MaintenanceWindows, or a prometheus.yml",
      ),
    )
    .option("--modules <file>", "blackbox.yml, or the ConfigMap that holds it (default: the built-in modules)")
    .addOption(moduleGrantFlag())
    .option("--data-dir <dir>", "where to keep state (default: ~/.local/state/picket/HOST-PORT, named after --listen)")
    .option("--kubeconfig <file>", "a cluster to work with; without this flag, Picket touches no cluster")
    .option("--agent-config <file>", "switches and thresholds of the node agent's checks")
    .option("--controller-config <file>", "taint and drain rules for that cluster, reloaded on change")
    .option("--etcd", "also run that cluster's EtcdClusters, with their backups and restores")
    .addOption(withDefault("--workers <n>", "how many prober processes to run", integer(1, 64), "1"));
  addRemoteWriteFlags(addRecordingFlags(command))
    .optionsGroup("Federation, with --cluster:")
    .option(
      "--edges <dir>",
      "run as a hub; the folder is watched, and has one file for each edge, with that edge's token",
    )
    .option("--edge-listen <host:port>", "where edges connect, without TLS (default: 127.0.0.1:7422)", address)
    .option("--hub <host:port>", "run as an edge of the hub whose --edge-listen is this address", address)
    .option("--hub-token-file <file>", "this edge's token")
    .option("--accept-hub-checks", "run the Probes that the hub places here")
    .addHelpText("after", EXAMPLES)
    .action(async (flags: UpFlags) => {
      const { runUp } = await import("../up/run.ts");
      // A closed terminal is a stop like any other, so that NATS closes its store.
      const hungUp = new AbortController();
      process.once("SIGHUP", () => hungUp.abort());
      await runUp(flags, { ...context, signal: AbortSignal.any([context.signal, hungUp.signal]) });
    });
  return [command];
}
