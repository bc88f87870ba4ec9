import { describeError } from "@picket/tasks";
import { Command, Option } from "commander";
import { CommandFailure, type Context } from "./context.ts";
import { parser, withDefault } from "./flags.ts";
import { printable } from "./table.ts";

const TIMEOUT_MS = 15_000;

export interface ReaderFlags {
  readonly server: string;
  readonly tokenFile?: string;
  readonly output: "text" | "json";
}

const serverUrl = parser((text) => {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  return url && /^https?:$/.test(url.protocol) && !url.username ? url.href.replace(/\/$/, "") : undefined;
}, "Use a URL such as http://127.0.0.1:9720.");

/** A command that reads a running metrics-api. */
export function readerCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .addOption(withDefault("--server <url>", "the metrics-api to ask", serverUrl, "http://127.0.0.1:9720"))
    .option("--token-file <file>", "the bearer token that it requires")
    .addOption(new Option("-o, --output <format>", "how to print it").choices(["text", "json"]).default("text"));
}

/** Fetches `/api/v1/PATH` and prints it as JSON, or as `format` has it. */
export async function printFromApi<T>(
  path: string,
  query: Readonly<Record<string, string | undefined>>,
  { server, tokenFile, output }: ReaderFlags,
  context: Context,
  format: (body: T) => string,
): Promise<void> {
  const url = new URL(`${server}/api/v1/${path}`);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  const headers = tokenFile === undefined ? undefined : await authorization(tokenFile);
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(TIMEOUT_MS)]);
  const response = await fetch(url, { headers, signal }).catch((error: Error) => {
    const reason = describeError(error.cause ?? error);
    const isUntrusted = /self.signed|unable to (?:verify|get)/.test(reason);
    const mend = isUntrusted
      ? "name its CA's file in NODE_EXTRA_CA_CERTS"
      : 'start it with "picket up", or give --server';
    throw new CommandFailure(`cannot reach ${server} (${reason}); ${mend}`);
  });
  if (response.status === 401) {
    throw new CommandFailure(
      `${server} ${headers ? `refused the token in ${tokenFile}` : "needs a token; give --token-file"}`,
    );
  }
  if (!response.ok) {
    throw new CommandFailure(
      `${server} answered ${response.status}: ${printable((await response.text()).trim().slice(0, 300))}`,
    );
  }
  const body = await response.json().catch(() => {
    throw new CommandFailure(`${server} did not answer with JSON; is it Picket's metrics-api?`);
  });
  context.stdout.write(output === "json" ? `${JSON.stringify(body, null, 2)}\n` : format(body as T));
}

async function authorization(tokenFile: string): Promise<Record<string, string>> {
  const { readToken } = await import("@picket/metrics-api/token");
  return { authorization: `Bearer ${await readToken(tokenFile)}` };
}
