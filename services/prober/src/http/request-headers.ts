import type { HttpConfig } from "../modules/http-schema.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { valueOrFile } from "../probe/files.ts";
import { basicAuthorization, type Header, USER_AGENT } from "./message.ts";
import { type HttpUrl, toWire } from "./url.ts";

const CREDENTIAL = /^(?:Authorization|Cookie2?|Www-Authenticate|Proxy-Authorization|Proxy-Authenticate)$/;

/** The settings of a module that become headers. */
export type HeaderConfig = Partial<
  Pick<
    HttpConfig,
    "headers" | "http_headers" | "basic_auth" | "authorization" | "bearer_token" | "bearer_token_file" | "oauth2"
  >
>;

export interface ProbeHeaders {
  /** These are sent to any host that a redirect names. */
  readonly open: readonly Header[];
  /** These are sent only to the target's own host. */
  readonly credentials: readonly Header[];
}

/** `x-api-key` becomes `X-Api-Key`, as Go sends it. */
export function canonicalHeader(name: string, value: string): Header {
  return [name.toLowerCase().replace(/(?:^|-)[a-z]/g, (start) => start.toUpperCase()), toWire(value.trim())];
}

/** Makes the headers of a module, except Host. Files are read, and a token is fetched, for each probe. */
export async function headerSource(
  config: HeaderConfig,
  shared: SharedResources,
): Promise<(attempt: Attempt, url: HttpUrl) => Promise<ProbeHeaders>> {
  const written = new Map([
    ["User-Agent", USER_AGENT],
    ...Object.entries(config.headers ?? {}).map(([name, value]) => canonicalHeader(name, value.reveal())),
  ]);
  const explicit = written.get("Authorization");
  written.delete("Authorization");
  written.delete("Host");
  if (written.get("User-Agent") === "") written.delete("User-Agent");
  const extra = Object.entries(config.http_headers ?? {});
  const fixed = [
    ...written,
    ...extra.flatMap(([name, { values = [] }]) => values.map((value) => canonicalHeader(name, value.reveal()))),
  ];
  const open = fixed.filter(([name]) => !CREDENTIAL.test(name));
  // It brings in undici, whose memory only a prober that needs tokens should pay for.
  const tokens = config.oauth2 && new (await import("./oauth2.ts")).TokenSource(config.oauth2, shared);

  return async (attempt, { userinfo }) => {
    const credentials = fixed.filter(([name]) => CREDENTIAL.test(name));
    for (const [name, { secrets = [], files = [] }] of extra) {
      for (const secret of secrets) credentials.push(canonicalHeader(name, secret.reveal()));
      for (const path of files) credentials.push(canonicalHeader(name, valueOrFile(undefined, path)));
    }
    const authorization = (await tokens?.authorization(attempt)) || explicit || loginOf(config, userinfo);
    if (authorization) credentials.push(["Authorization", authorization]);
    attempt.evidence.sentHeaders = credentials;
    return { open, credentials };
  };
}

/** A login in the target's URL comes before the module's. */
function loginOf(config: HeaderConfig, userinfo: string | undefined): string | undefined {
  if (userinfo !== undefined) return basicAuthorization(userinfo);
  const { basic_auth: basic, authorization, bearer_token, bearer_token_file } = config;
  if (basic) {
    const login = [valueOrFile(basic.username, basic.username_file), valueOrFile(basic.password, basic.password_file)];
    return basicAuthorization(toWire(login.join(":")));
  }
  const value = authorization?.credentials || bearer_token;
  const file = authorization?.credentials_file || bearer_token_file;
  if (!authorization && !value && !file) return undefined;
  const secret = valueOrFile(value, file);
  return toWire(`${authorization?.type?.reveal() || "Bearer"} ${secret}`.trim());
}
