import { existsSync } from "node:fs";
import type { ModuleGrants } from "@picket/bus/module-grants";
import type { Address } from "@picket/service/address";
import { UsageError } from "@picket/service/errors";
import { type Command, Option } from "commander";
import { CommandFailure, type Context } from "../context.ts";
import { integer, name, parser, repeatable, withDefault } from "../flags.ts";
import { type ModuleFlags, withModuleFlags } from "../module-flags.ts";
import { moduleGrantFlag } from "../module-grant-flag.ts";
import { address, type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";
import { probeCommand } from "./probe.ts";

const EXPORTER_FLAG = /^--(?:no-)?(?:(?:config|web|log|history)\.|timeout-offset(?:=|$))/;
const EXPORTER_LEVELS = ["debug", "info", "warn", "error"] as const;
const EXPORTER_FILE = "blackbox.yml";

interface ProberFlags extends ServiceFlags, ModuleFlags {
  readonly moduleGrant: ModuleGrants;
  readonly serveProbe?: boolean;
  readonly location?: string;
  readonly concurrency: number;
  readonly threads: number;
  readonly timeoutOffset: number;
  readonly "config.file"?: string;
  readonly "config.check"?: boolean;
  readonly "config.enableAutoReload"?: boolean;
  readonly "config.autoReloadInterval": number;
  readonly "history.limit": number;
  readonly "log.level"?: (typeof EXPORTER_LEVELS)[number];
  readonly "log.prober"?: (typeof EXPORTER_LEVELS)[number];
  readonly "web.listenAddress": Address[];
  readonly "web.config.file"?: string;
  readonly "web.systemdSocket"?: boolean;
  readonly "web.externalUrl"?: string;
  readonly "web.routePrefix"?: string;
}

const seconds = parser(
  (text) => (/^-?(?:\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : undefined),
  "Use a number of seconds, such as 0.5.",
);

export function proberCommands(context: Context): Command[] {
  return [probeCommand(context), proberCommand(context)];
}

/** Given only blackbox_exporter's flags, `picket` is the prober, so that it can take the place of that image. */
export function withImpliedProber(args: readonly string[]): readonly string[] {
  if (!EXPORTER_FLAG.test(args[0] ?? "")) return args;
  // The exporter's switches are all off by default, so their --no- forms say nothing.
  return ["prober", ...args.filter((arg) => !(arg.startsWith("--no-") && EXPORTER_FLAG.test(arg)))];
}

function proberCommand(context: Context): Command {
  const level = (flag: string, description: string): Option =>
    new Option(`${flag} <level>`, description).choices(EXPORTER_LEVELS);
  const command = serviceCommand("prober", "run probes for the bus, or for /probe as blackbox_exporter does", ":9115");
  return withModuleFlags(
    command,
    "reloaded as it changes (default: http_2xx, http_post_2xx, tcp_connect, icmp and websocket)",
  )
    .addOption(moduleGrantFlag())
    .option("--serve-probe", "with --nats, serve /probe too; whoever reaches it can use every module's credentials")
    .option("--location <name>", 'run the checks of this location (default: "default")', name)
    .addOption(withDefault("--concurrency <n>", "the most scheduled probes to run at once", integer(1), "4096"))
    .addOption(withDefault("--threads <n>", "how many cores scheduled probes may use", integer(1, 64), "1"))
    .optionsGroup("blackbox_exporter's flags:")
    .addOption(
      new Option("--config.file <file>", "like --modules, but reloaded only on SIGHUP or /-/reload").conflicts(
        "modules",
      ),
    )
    .option("--config.check", "validate the modules and exit")
    .option("--config.enable-auto-reload", "also reload --config.file as it changes")
    .addOption(
      withDefault(
        "--config.auto-reload-interval <seconds>",
        "0 turns automatic reloading off; other values have no effect",
        integer(0),
        "30",
      ),
    )
    .addOption(
      withDefault("--timeout-offset <seconds>", "how much to subtract from the scrape timeout", seconds, "0.5"),
    )
    .addOption(withDefault("--history.limit <n>", "how many probes to keep for / and /logs", integer(0), "100"))
    .addOption(level("--log.level", "like --log-level"))
    .addOption(new Option("--log.format <format>", "has no effect: logs are JSON").choices(["logfmt", "json"]))
    .addOption(level("--log.prober", "the least severe level to log for each /probe"))
    .addOption(repeatable("--web.listen-address <host:port>", "like --listen", address))
    .option("--web.config.file <file>", "TLS and passwords for the prober's own port")
    .option("--web.systemd-socket", "listen on the sockets that systemd passes")
    .option("--web.external-url <url>", "the URL under which a proxy shows the prober")
    .option("--web.route-prefix <prefix>", "a prefix for every route (default: the path of --web.external-url)")
    .addHelpText(
      "after",
      "\nExamples:\n  picket prober --modules blackbox.yml\n  picket prober --nats nats://127.0.0.1:4222 --location dmz\n  picket --config.file=blackbox.yml",
    )
    .action(async (flags: ProberFlags) => {
      const asExporter = command.options.some(
        (option) =>
          EXPORTER_FLAG.test(option.long ?? "") && command.getOptionValueSource(option.attributeName()) === "cli",
      );
      const usesDefaultFile = flags["config.check"] || (asExporter && existsSync(EXPORTER_FILE));
      const modulesFile = flags.modules ?? flags["config.file"] ?? (usesDefaultFile ? EXPORTER_FILE : undefined);
      if (flags["config.check"]) await validateModules(modulesFile ?? EXPORTER_FILE, context);
      else await serve(flags, modulesFile, context);
    });
}

async function serve(flags: ProberFlags, modulesFile: string | undefined, context: Context): Promise<void> {
  const { runProber } = await import("@picket/prober");
  const logLevel = flags["log.level"] ?? flags.logLevel;
  const options = await serviceOptions("prober", { ...flags, logLevel }, context);
  const autoReloads = flags["config.enableAutoReload"] === true && flags["config.autoReloadInterval"] > 0;
  const addresses = flags["web.listenAddress"];
  await runProber(
    {
      ...options,
      env: context.env,
      location: flags.location,
      concurrency: flags.concurrency,
      threads: flags.threads,
      modulesFile,
      grants: flags.moduleGrant,
      serveProbe: flags.serveProbe ?? false,
      watchesModules: flags.modules !== undefined || autoReloads,
      denyCidr: flags.denyCidr,
      allowCidr: flags.allowCidr,
      timeoutOffsetMs: flags.timeoutOffset * 1000,
      historyLimit: flags["history.limit"],
      probeLogLevel: flags["log.prober"] ?? logLevel,
      web: {
        addresses: addresses.length > 0 ? addresses : [flags.listen],
        systemdSocket: flags["web.systemdSocket"],
        configFile: flags["web.config.file"],
        externalUrl: flags["web.externalUrl"],
        routePrefix: flags["web.routePrefix"],
      },
    },
    context.signal,
  );
}

/** A bad file exits 1, as it does in blackbox_exporter. */
async function validateModules(file: string, { stdout, stderr }: Context): Promise<void> {
  const { readModules } = await import("@picket/prober/once");
  const { formatDiagnostic } = await import("@picket/documents");
  const { modules, warnings } = await readModules(file).catch((error: unknown) => {
    throw error instanceof UsageError ? new CommandFailure(error.message) : error;
  });
  for (const warning of warnings) stderr.write(`${formatDiagnostic(warning)}\n`);
  stdout.write(`${file} is ok: ${modules.size} ${modules.size === 1 ? "module" : "modules"}\n`);
}
