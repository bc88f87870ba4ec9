import type { MetricsApiOptions } from "@picket/metrics-api";
import { UsageError } from "@picket/service/errors";
import { type Command, Option } from "commander";
import type { Context } from "./context.ts";
import { variableOf } from "./environment.ts";
import { duration, integer, repeatable, withDefault } from "./flags.ts";

/** Two samples must fit in Prometheus's five minutes of lookback, so that one may be lost. */
const MAX_INTERVAL_MS = 120_000;
const RESERVED_HEADER =
  /^(?:host|connection|keep-alive|upgrade|expect|transfer-encoding|content-(?:type|encoding|length)|x-prometheus-remote-write-version)$/i;

export interface RemoteWriteFlags {
  readonly remoteWrite?: string;
  readonly remoteWriteInterval: number;
  readonly remoteWriteQueueMib: number;
  readonly remoteWriteUsername?: string;
  readonly remoteWritePasswordFile?: string;
  readonly remoteWriteTokenFile?: string;
  readonly remoteWriteHeader: readonly string[];
  readonly remoteWriteHeaderFile: readonly string[];
  readonly remoteWriteCaFile?: string;
  readonly remoteWriteCertFile?: string;
  readonly remoteWriteKeyFile?: string;
}

/** The URL and the headers have no parsers, since a parser's error would repeat any secret in them. */
function flagList(): Option[] {
  return [
    new Option("--remote-write <url>", "push the probe and problem series to this URL"),
    withDefault("--remote-write-interval <duration>", "how often to push; at most 2m", duration(1000), "15s"),
    withDefault(
      "--remote-write-queue-mib <n>",
      "how many MiB of samples to keep while that URL cannot be reached",
      integer(1, 4096),
      "64",
    ),
    new Option("--remote-write-username <name>", "the user of a basic login"),
    new Option("--remote-write-password-file <file>", "that user's password"),
    new Option("--remote-write-token-file <file>", "a bearer token to send"),
    repeatable("--remote-write-header <name=value>", "a header to send"),
    repeatable("--remote-write-header-file <name=file>", "a header to send, whose value is read from a file"),
    new Option("--remote-write-ca-file <file>", "the authorities to trust instead of the system's"),
    new Option("--remote-write-cert-file <file>", "a client certificate to present"),
    new Option("--remote-write-key-file <file>", "the client certificate's private key"),
  ];
}

export const REMOTE_WRITE_GROUP = "Remote write, which reads its files again for each request:";

export function addRemoteWriteFlags(command: Command): Command {
  for (const option of flagList()) command.addOption(option.helpGroup(REMOTE_WRITE_GROUP));
  return command;
}

/**
 * The flags as variables for a metrics-api that runs as a child, whose arguments everyone could read. That child has no
 * other replica, so it takes no Lease. Throws UsageError.
 */
export function remoteWriteVariables(flags: RemoteWriteFlags): NodeJS.ProcessEnv {
  if (!receiverOf(flags)) return {};
  const values: Readonly<Record<string, unknown>> = { ...flags, remoteWriteInterval: `${flags.remoteWriteInterval}ms` };
  const variables = flagList().map((option) => [variableOf(option), String(values[option.attributeName()] ?? "")]);
  return { ...Object.fromEntries(variables), PICKET_REMOTE_WRITE_LEASE: "false" };
}

/** It is undefined without `--remote-write`. Throws UsageError. */
export function remoteWriteOptions(
  flags: RemoteWriteFlags & { readonly remoteWriteLease: boolean },
  { env, version }: Context,
): MetricsApiOptions["remoteWrite"] {
  const receiver = receiverOf(flags);
  return receiver && { ...receiver, usesLease: flags.remoteWriteLease, env, version };
}

type ReceiverSettings = Omit<NonNullable<MetricsApiOptions["remoteWrite"]>, "usesLease" | "env" | "version">;

function receiverOf(flags: RemoteWriteFlags): ReceiverSettings | undefined {
  const login = {
    username: flags.remoteWriteUsername,
    passwordFile: flags.remoteWritePasswordFile,
    tokenFile: flags.remoteWriteTokenFile,
    caFile: flags.remoteWriteCaFile,
    certFile: flags.remoteWriteCertFile,
    keyFile: flags.remoteWriteKeyFile,
  };
  const headers = flags.remoteWriteHeader.map(parseHeader);
  const headerFiles = flags.remoteWriteHeaderFile.map(parseHeaderFile);
  const headerNames = [...headers, ...headerFiles].map(([name]) => name.toLowerCase());
  if (!flags.remoteWrite) {
    if (headerNames.length === 0 && !Object.values(login).some(Boolean)) return undefined;
    throw new UsageError("the --remote-write-* flags need --remote-write, the URL to push to");
  }
  const url = parseUrl(flags.remoteWrite);
  if (flags.remoteWriteInterval > MAX_INTERVAL_MS) {
    throw new UsageError("--remote-write-interval must be at most 2m, or series would vanish between samples");
  }
  const reserved = headerNames.find((name) => RESERVED_HEADER.test(name));
  if (reserved) throw new UsageError(`remote write sets the header ${reserved} itself`);
  if (!login.certFile !== !login.keyFile) {
    throw new UsageError("give both --remote-write-cert-file and --remote-write-key-file, or neither");
  }
  const username = login.username || url.username;
  if (login.passwordFile && !username)
    throw new UsageError("--remote-write-password-file needs --remote-write-username");
  const logins = [username || url.password, login.tokenFile, headerNames.includes("authorization")];
  if (logins.filter(Boolean).length > 1 || (login.passwordFile && url.password)) {
    throw new UsageError("give remote write one login: a user and password, a token file or an Authorization header");
  }
  const queueBytes = flags.remoteWriteQueueMib * 2 ** 20;
  return { url, ...login, headers, headerFiles, intervalMs: flags.remoteWriteInterval, queueBytes };
}

function parseUrl(text: string): URL {
  const url = URL.parse(text);
  // An "@" further on means that a "/", "?" or "#" in a password has made a part of the login into the host.
  if (url && /^https?:$/.test(url.protocol) && !`${url.pathname}${url.search}${url.hash}`.includes("@")) return url;
  throw new UsageError(
    '--remote-write is invalid. Use a URL such as https://HOST/api/v1/write, and escape "/", "?" and "#" in a password.',
  );
}

/** A variable holds a list with commas, so no item may have one. */
function parseHeader(text: string): readonly [name: string, value: string] {
  const [, name, value] = /^([-\w.]+)=([ -~]+)$/.exec(text) ?? [];
  if (name && value && !value.includes(",")) return [name, value];
  throw new UsageError(
    "--remote-write-header is invalid. Use NAME=VALUE, such as X-Scope-OrgID=shop. A value with a comma needs --remote-write-header-file.",
  );
}

function parseHeaderFile(text: string): readonly [name: string, file: string] {
  const [, name, file] = /^([-\w.]+)=([^,]+)$/.exec(text) ?? [];
  if (name && file) return [name, file];
  throw new UsageError("--remote-write-header-file is invalid. Use NAME=FILE, such as X-Api-Key=/etc/keys/api.");
}
