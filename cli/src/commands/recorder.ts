import { resolve } from "node:path";
import { parsePrometheusDurationMs } from "@picket/go/durations";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { duration, integer, kubeconfigFlag, parser, repeatable, withDefault } from "../flags.ts";
import { needBus, type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

const DAY_MS = 86_400_000;
/** Where `kubectl port-forward` puts the page. */
const USUAL_PAGE_URL = "http://127.0.0.1:9720/";

/** The flags that `picket up` has too. */
export interface RecordingFlags {
  readonly retention: number;
  readonly externalUrl?: string;
  readonly incidentThreshold: number;
  readonly notifyAfter: number;
}

interface Flags extends ServiceFlags, RecordingFlags {
  readonly kubeconfig?: string;
  readonly probes: readonly string[];
  readonly silences?: string;
  readonly denyCidr: readonly string[];
  readonly allowCidr: readonly string[];
}

const retention = parser((text) => {
  const ms = parsePrometheusDurationMs(text) ?? 0;
  return ms >= DAY_MS && ms <= 366 * DAY_MS ? ms : undefined;
}, "Use a duration from 1d to 366d.");

const pageUrl = parser((text) => {
  const url = URL.parse(text);
  const isPlain = url && /^https?:$/.test(url.protocol) && !url.username && !url.search && !url.hash;
  return isPlain ? url.href.replace(/\/?$/, "/") : undefined;
}, "Use a URL such as https://picket.example.org/.");

export function addRecordingFlags(command: Command): Command {
  return command
    .optionsGroup("History and notifications:")
    .addOption(
      withDefault("--retention <duration>", "how long uptime and incidents are kept; 1d to 366d", retention, "90d"),
    )
    .addOption(
      new Option("--external-url <url>", "where people reach the web page, for the links in notifications").argParser(
        pageUrl,
      ),
    )
    .addOption(
      withDefault(
        "--incident-threshold <n>",
        "failures in a row before a target is in an incident",
        integer(1, 10),
        "3",
      ),
    )
    .addOption(
      withDefault(
        "--notify-after <duration>",
        "how long a notification waits for more failures with the same cause",
        duration(0),
        "10s",
      ),
    );
}

export function recordingArguments({ retention, incidentThreshold, notifyAfter }: RecordingFlags): string[] {
  return [`--retention=${retention}ms`, `--incident-threshold=${incidentThreshold}`, `--notify-after=${notifyAfter}ms`];
}

export function recorderCommands(context: Context): Command[] {
  const command = serviceCommand("recorder", "keep history and incidents, and send notifications", ":9723")
    .addOption(repeatable("--probes <path>", "a file or folder to watch for Receivers and MaintenanceWindows"))
    .option("--silences <dir>", 'the folder to which "picket silence" writes MaintenanceWindows on this machine')
    .addOption(kubeconfigFlag())
    .addOption(
      repeatable(
        "--deny-cidr <range>",
        "addresses that notifications may not reach, besides those that probes may not reach",
      ),
    )
    .addOption(repeatable("--allow-cidr <range>", "an exception to a range that is denied"));
  addRecordingFlags(command)
    .addHelpText("after", "\nExample:\n  picket recorder --nats nats://127.0.0.1:4222 --probes probes/")
    .action(async (flags: Flags) => {
      const { runRecorder } = await import("@picket/recorder");
      const { Kube } = await import("@picket/kube");
      const options = await serviceOptions("recorder", flags, context);
      const bus = needBus(options.bus);
      const { env } = context;
      // As for the operator, files take the place of any cluster but one that is named.
      const kube = await Kube.load(flags.kubeconfig, flags.probes.length > 0 && !flags.kubeconfig ? {} : env);
      const settings = {
        retentionMs: flags.retention,
        threshold: flags.incidentThreshold,
        gatherMs: flags.notifyAfter,
        pageUrl: flags.externalUrl ?? USUAL_PAGE_URL,
        silencesFolder: flags.silences ? resolve(flags.silences) : "",
        cluster: flags.cluster,
      };
      const { probes: paths, denyCidr, allowCidr } = flags;
      await runRecorder({ ...options, bus, kube, paths, settings, env, denyCidr, allowCidr }, context.signal);
    });
  return [command];
}
