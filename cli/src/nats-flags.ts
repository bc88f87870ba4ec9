import type { BusOptions, NatsSecrets } from "@picket/bus";
import { parseNatsUrl, withServiceAddress } from "@picket/bus/url";
import { readCredential } from "@picket/documents/text";
import { describeError, UsageError } from "@picket/service/errors";
import { type Command, Option } from "commander";
import { name } from "./flags.ts";

export interface NatsFlags {
  readonly nats?: string;
  readonly cluster?: string;
  readonly natsCreds?: string;
  readonly natsTokenFile?: string;
  readonly natsCa?: string;
  readonly natsCert?: string;
  readonly natsKey?: string;
}

export function addNatsFlags(command: Command): Command {
  const secret = (flags: string, description: string): Option =>
    new Option(flags, description).helpGroup("NATS credentials, which are read again for each connection:");
  return command
    .option("--nats <url>", "the NATS server's URL, or several joined by commas")
    .option("--cluster <name>", "this cluster's name, which becomes the label cluster on series", name)
    .addOption(secret("--nats-creds <file>", "a credentials file, with a user's JWT and seed"))
    .addOption(secret("--nats-token-file <file>", "a file that holds the NATS token"))
    .addOption(secret("--nats-ca <file>", "the authority that signed the server's certificate"))
    .addOption(secret("--nats-cert <file>", "a client certificate"))
    .addOption(secret("--nats-key <file>", "the client certificate's private key"));
}

/** Returns undefined without `--nats`. */
export async function busOptions(flags: NatsFlags, env: NodeJS.ProcessEnv): Promise<BusOptions | undefined> {
  if (flags.nats === undefined) return undefined;
  // The URL is not parsed as a flag's value, because commander's error would repeat it, with any password in it.
  const nats = parseNatsUrl(flags.nats);
  if (!nats) throw new UsageError("--nats is invalid. Use nats://HOST:PORT or tls://HOST:PORT.");
  if ((flags.natsCert === undefined) !== (flags.natsKey === undefined)) {
    throw new UsageError("--nats-cert and --nats-key go together");
  }
  const secrets = async (): Promise<NatsSecrets> => ({
    creds: await readSecret("--nats-creds", flags.natsCreds, "BEGIN USER NKEY SEED"),
    token: await readSecret("--nats-token-file", flags.natsTokenFile).then((text) => text?.trim()),
    ca: await readSecret("--nats-ca", flags.natsCa, "BEGIN CERTIFICATE"),
    cert: await readSecret("--nats-cert", flags.natsCert, "BEGIN CERTIFICATE"),
    key: await readSecret("--nats-key", flags.natsKey, "PRIVATE KEY"),
  });
  await secrets();
  return { nats: withServiceAddress(nats, env), cluster: flags.cluster, secrets };
}

async function readSecret(flag: string, path: string | undefined, marker = ""): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const text = await readCredential(path).catch((error: unknown) => {
    throw new UsageError(`cannot read ${flag}: ${describeError(error)}`);
  });
  if (text.trim() === "") throw new UsageError(`${flag} ${path} is empty`);
  if (!text.includes(marker))
    throw new UsageError(`${flag} ${path} is the wrong kind of file: it has no "${marker}" line`);
  return text.replaceAll("\r\n", "\n");
}
