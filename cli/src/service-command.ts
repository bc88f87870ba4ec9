import type { BusOptions } from "@picket/bus";
import { type NatsServers, parseNatsUrl } from "@picket/bus/url";
import type { ServiceOptions } from "@picket/service";
import { type Address, parseAddress } from "@picket/service/address";
import { UsageError } from "@picket/tasks";
import { Command, Option } from "commander";
import type { Context } from "./context.ts";
import { name, parser, withDefault } from "./flags.ts";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "silent"] as const;

export interface ServiceFlags {
  readonly nats?: string;
  readonly cluster?: string;
  readonly listen: Address;
  readonly logLevel: (typeof LOG_LEVELS)[number];
}

export const address = parser(parseAddress, "Use HOST:PORT or :PORT, such as 127.0.0.1:9720.");

/** A command with the flags that every service has. */
export function serviceCommand(command: string, description: string, listen: string): Command {
  return new Command(command)
    .description(description)
    .option("--nats <url>", "the NATS server, or several joined by commas")
    .option("--cluster <name>", "this cluster's name, in subjects and as a label on series", name)
    .addOption(withDefault("--listen <host:port>", "where to serve HTTP", address, listen))
    .addOption(new Option("--log-level <level>", "the least severe level to log").choices(LOG_LEVELS).default("info"));
}

/** `bus` is undefined without `--nats`. */
export async function serviceOptions(
  service: string,
  flags: ServiceFlags,
  { version }: Context,
): Promise<ServiceOptions & { bus: BusOptions | undefined }> {
  const bus = flags.nats === undefined ? undefined : { nats: natsServers(flags.nats), cluster: flags.cluster };
  const { createLogger } = await import("@picket/service");
  return { listen: flags.listen, log: await createLogger(service, flags.logLevel), version, bus };
}

export function needBus(bus: BusOptions | undefined): BusOptions {
  if (bus) return bus;
  throw new UsageError('this service needs a bus: give --nats nats://HOST:4222, or run everything with "picket up"');
}

/** Not a flag parser, whose error would repeat the URL and any password in it. */
function natsServers(url: string): NatsServers {
  const servers = parseNatsUrl(url);
  if (!servers) throw new UsageError("--nats is invalid. Use nats://HOST:PORT or tls://HOST:PORT.");
  return servers;
}
