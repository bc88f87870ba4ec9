import { unescape as unescapeUrl } from "node:querystring";
import { readToken } from "@picket/api/token";
import { readCredential } from "@picket/documents";
import { UsageError } from "@picket/service/errors";
import type { ClientTls } from "@picket/service/http-client";

export interface LoginOptions {
  /** It may have a user and a password. */
  readonly url: URL;
  readonly username?: string;
  readonly passwordFile?: string;
  readonly tokenFile?: string;
  readonly headers: readonly (readonly [name: string, value: string])[];
  readonly headerFiles: readonly (readonly [name: string, file: string])[];
  readonly caFile?: string;
  readonly certFile?: string;
  readonly keyFile?: string;
}

export interface ReceiverLogin {
  readonly headers: Readonly<Record<string, string>>;
  readonly tls: ClientTls;
  /** What must be masked if the receiver repeats it. */
  readonly secrets: readonly string[];
}

/** Reads the files anew each time, because they rotate. Its errors name a file and never quote it. */
export async function readLogin(options: LoginOptions): Promise<ReceiverLogin> {
  const { url, passwordFile, tokenFile } = options;
  const headers: Record<string, string> = {};
  const username = options.username ?? unescapeUrl(url.username);
  const password = passwordFile ? (await readCredential(passwordFile)).trim() : unescapeUrl(url.password);
  if (passwordFile && password === "") throw new UsageError(`${passwordFile} is empty`);
  if (username || password)
    headers.authorization = `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
  if (tokenFile) headers.authorization = `Bearer ${await readToken(tokenFile)}`;
  for (const [name, value] of options.headers) headers[name.toLowerCase()] = value;
  for (const [name, file] of options.headerFiles) headers[name.toLowerCase()] = await readHeaderValue(file);

  const tls = {
    ca: await readPem(options.caFile, "CERTIFICATE"),
    cert: await readPem(options.certFile, "CERTIFICATE"),
    key: await readPem(options.keyFile, "PRIVATE KEY"),
  };
  const values = Object.values(headers).map((value) => value.replace(/^(?:Basic|Bearer) /, ""));
  // Some services take their key as the user name, or in the query.
  const secrets = [password || username, ...values, ...url.searchParams.values()];
  return { headers, tls, secrets: secrets.filter((secret) => secret !== "") };
}

async function readHeaderValue(file: string): Promise<string> {
  const value = (await readCredential(file)).trim();
  if (/^[ -~]+$/.test(value)) return value;
  throw new UsageError(`${file}: must hold a header's value, which is one line of ASCII`);
}

async function readPem(file: string | undefined, kind: string): Promise<string | undefined> {
  if (!file) return undefined;
  const text = await readCredential(file);
  if (text.includes(`${kind}-----`)) return text;
  throw new UsageError(`${file} is the wrong kind of file: it has no "${kind}" line`);
}
