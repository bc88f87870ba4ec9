import type { OnceOptions } from "@picket/prober/once";
import { UsageError } from "@picket/service/errors";
import { Command, Option } from "commander";
import { CommandFailure, type Context } from "../context.ts";
import { duration, parser, repeatable, withDefault } from "../flags.ts";
import { type ModuleFlags, withModuleFlags } from "../module-flags.ts";
import type { RequestManifests } from "../probe-manifests.ts";
import { printable } from "../table.ts";

const TOKEN = "[!#$%&'*+.^`|~\\w-]+";
const EXAMPLES = `
Examples:
  picket probe https://example.org
  picket probe https://example.org/orders -X POST -H 'Content-Type: application/json' -d '{}' --expect-status 201
  picket probe mail.example.org:25 --module smtp_starttls --modules blackbox.yml`;

interface ProbeFlags extends ModuleFlags {
  readonly module?: string;
  readonly param: [string, string][];
  readonly timeout: number;
  readonly output: "text" | "json" | "prometheus" | "yaml";
  readonly header: string[];
  readonly request?: string;
  readonly data: string[];
  readonly expectStatus: number[][];
}

const parameter = parser((text) => /^([^=]+)=(.*)$/s.exec(text)?.slice(1), "Use NAME=VALUE.");
const method = parser((text) => (new RegExp(`^${TOKEN}$`).test(text) ? text : undefined), "Use a method such as POST.");
const statuses = parser(
  (text) => (/^[1-9]\d\d(?:, ?[1-9]\d\d)*$/.test(text) ? text.split(",").map(Number) : undefined),
  "Use a status such as 401, or several such as 200,204.",
);

/** It is not a flag's parser, because commander's error would repeat the value, which may be a credential. */
function parseHeader(text: string): [name: string, value: string] {
  const [, name, value = ""] = new RegExp(`^(${TOKEN}):[ \\t]*(\\P{Cc}*)$`, "u").exec(text) ?? [];
  if (name === undefined) throw new UsageError("a --header is invalid. Use 'NAME: VALUE', on one line.");
  return [name, value.trim()];
}

/** Lists the drivers' URL schemes in the help of `picket probe`. Other commands start without loading the drivers. */
export async function addTargetHelp(program: Command, args: readonly string[]): Promise<void> {
  if (!args.slice(0, 2).includes("probe")) return;
  const { SCHEMES } = await import("@picket/prober/schemes");
  const rows = SCHEMES.map(
    ({ scheme, driver, module }) => `  ${`${scheme}://${driver.urls.form}`.padEnd(26)}${module.description}\n`,
  );
  const bareForms =
    "With no scheme, host:port is tcp, an IP address is icmp, a path is unix, and anything else is http.";
  const text = `\nWithout --module, the target's form picks one:\n${rows.join("")}${bareForms}`;
  program.commands.find((command) => command.name() === "probe")?.addHelpText("after", text);
}

export function probeCommand(context: Context): Command {
  const command = new Command("probe")
    .description("probe one target now, and say why it fails")
    .argument("<target>", "a URL, HOST:PORT, an address or a socket's path")
    .option("--module <name>", "the module to use (default: chosen by the target's form)");
  const outputs = ["text", "json", "prometheus", "yaml"];
  return withModuleFlags(command, "or ProbeModules with their Secrets; the built-in modules stay available")
    .addOption(repeatable("--param <name=value>", "a parameter of /probe: hostname or query_name", parameter))
    .addOption(
      withDefault(
        "--timeout <duration>",
        "give up after this long, or sooner if the module's timeout is shorter",
        duration(),
        "10s",
      ),
    )
    .addOption(
      new Option(
        "-o, --output <format>",
        "the format of the output; yaml prints a ProbeModule and a Probe for this request",
      )
        .choices(outputs)
        .default("text"),
    )
    .optionsGroup("An HTTP request of your own:")
    .addOption(repeatable("-H, --header <name: value>", "a header to send"))
    .option("-X, --request <method>", "the method (default: GET, or POST with --data)", method)
    .addOption(repeatable("-d, --data <body>", "the body to send, or @FILE; several are joined with &"))
    .addOption(repeatable("--expect-status <codes>", "the statuses that pass, in place of 2xx", statuses))
    .addHelpText("after", EXAMPLES)
    .action((target: string, flags: ProbeFlags) => probe(target, flags, context));
}

async function probe(target: string, flags: ProbeFlags, context: Context): Promise<void> {
  const { probeOnce } = await import("@picket/prober/once");
  const { createLogger } = await import("@picket/service");
  const { formatDiagnostic } = await import("@picket/documents");
  const { formatProbe } = await import("../probe-report.ts");
  const { describeManifests, formatManifests } = await import("../probe-manifests.ts");
  const { denyCidr, allowCidr, timeout: timeoutMs, output } = flags;
  const params = Object.fromEntries(flags.param);
  const manifests = await manifestsOfRequest(target, flags);
  // It runs the very objects that it prints, so they cannot do otherwise in a cluster.
  const subject: Pick<OnceOptions, "target" | "module" | "modules"> = manifests
    ? {
        target: manifests.target,
        module: manifests.name,
        modules: { source: "the request", text: formatManifests(manifests) },
      }
    : { target, module: flags.module, modules: flags.modules === undefined ? undefined : { source: flags.modules } };
  const log = await createLogger("probe", "error");
  const result = await probeOnce(
    { ...subject, env: context.env, log, params, denyCidr, allowCidr, timeoutMs },
    context.signal,
  );
  for (const warning of result.warnings) context.stderr.write(`${formatDiagnostic(warning)}\n`);
  if (output === "yaml") {
    context.stderr.write(formatProbe(result, "text", Date.now()));
    context.stdout.write(formatManifests(manifests as RequestManifests));
  } else {
    context.stdout.write(formatProbe(result, output, Date.now()));
    if (manifests && output === "text")
      context.stdout.write(`\n${describeManifests(manifests).split("\n").map(printable).join("\n")}`);
  }
  if (result.verdict !== "success") throw new CommandFailure();
}

/** Gives undefined unless the flags describe a request, or ask for its objects. */
async function manifestsOfRequest(target: string, flags: ProbeFlags): Promise<RequestManifests | undefined> {
  const { header, request, data, expectStatus } = flags;
  const isAsked = header.length + expectStatus.length + data.length > 0 || request !== undefined;
  if (!isAsked && flags.output !== "yaml") return undefined;
  if (flags.module !== undefined) {
    throw new UsageError("-H, -X, -d, --expect-status and -o yaml make a module of their own; leave out --module");
  }
  const { manifestsFor } = await import("../probe-manifests.ts");
  return manifestsFor(target, {
    headers: header.map(parseHeader),
    method: request,
    body: data.length > 0 ? (await Promise.all(data.map(readBodyPart))).join("&") : undefined,
    statuses: expectStatus.flat(),
    params: Object.fromEntries(flags.param),
    timeoutMs: flags.timeout,
  });
}

async function readBodyPart(data: string): Promise<string> {
  const { readText } = await import("@picket/documents");
  return data.startsWith("@") ? readText(data.slice(1)) : data;
}
