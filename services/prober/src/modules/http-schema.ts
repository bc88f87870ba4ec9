import { fields } from "@picket/documents";
import { secretUrl } from "@picket/service/passwords";
import { SecretValue } from "@picket/service/secret";
import * as z from "zod";
import {
  addressChoice,
  atMostOne,
  flag,
  flagOn,
  listOf,
  mapOf,
  optionalText,
  pattern,
  plainTexts,
  type RefuseField,
  tlsConfig,
  withRule,
} from "./common-schema.ts";
import { headerIn, headerLists, headerSources, headers } from "./header-schema.ts";
import {
  credentialFile,
  plain,
  plainText,
  requiredText,
  secret,
  secretBytes,
  secretItem,
  urlWithLogin,
} from "./text-fields.ts";

export const JWT_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";

const RESERVED_HEADERS = new Set(
  `authorization host content-encoding content-length content-type user-agent connection keep-alive proxy-authenticate
  proxy-authorization www-authenticate accept-encoding x-prometheus-remote-write-version
  x-prometheus-remote-read-version x-prometheus-scrape-timeout-seconds x-amz-date x-amz-security-token
  x-amz-content-sha256`.split(/\s+/),
);

/** Reads a size such as `512B`, `1.5MB` or `1MiB512KiB`, in which KB and KiB are both 1024 bytes. */
export function parseSize(size: string): number | undefined {
  const part = /(\d+\.?\d*|\.\d+)(?:([KMGTPE])i?)?B/g;
  const unsigned = size.replace(/^[-+]/, "");
  if (unsigned === "0") return 0;
  if (unsigned === "" || unsigned.replace(part, "") !== "") return undefined;
  let total = 0;
  for (const [, amount, unit = "B"] of unsigned.matchAll(part))
    total += Number(amount) * 1024 ** "BKMGTPE".indexOf(unit);
  return size.startsWith("-") ? 0 : Math.floor(total);
}

const proxyFields = {
  proxy_url: urlWithLogin,
  no_proxy: optionalText,
  proxy_from_environment: flag,
  proxy_connect_header: headerLists,
};
export type ProxyConfig = z.output<z.ZodObject<typeof proxyFields>>;

function validateProxy(proxy: ProxyConfig, refuse: RefuseField): void {
  atMostOne(proxy, refuse, "proxy_from_environment", "proxy_url");
  if (proxy.no_proxy && !proxy.proxy_url) refuse("no_proxy", "needs proxy_url");
  const address = proxy.proxy_url?.reveal();
  if (address?.includes("://") && !URL.canParse(address)) refuse("proxy_url", "is not a URL");
  if (Object.keys(proxy.proxy_connect_header ?? {}).length > 0 && !proxy.proxy_url && !proxy.proxy_from_environment) {
    refuse("proxy_connect_header", "needs proxy_url or proxy_from_environment");
  }
}

const basicAuth = withRule(
  fields.object({
    // Some services take their key as the user name.
    username: secret,
    username_file: credentialFile.optional(),
    username_ref: optionalText,
    password: secret,
    password_file: credentialFile.optional(),
    password_ref: optionalText,
  }),
  (auth, refuse) => {
    atMostOne(auth, refuse, "username", "username_file", "username_ref");
    atMostOne(auth, refuse, "password", "password_file", "password_ref");
  },
);

/** `Bearer abc` works as a type, and is then the whole credential. */
const authorizationType = plainText
  .transform((written) => written.trim())
  .transform((type) => (/\s/.test(type) ? new SecretValue(type) : SecretValue.harmless(type)))
  .optional();

const authorization = withRule(
  fields.object({
    type: authorizationType,
    credentials: secret,
    credentials_file: credentialFile.optional(),
    credentials_ref: optionalText,
  }),
  (auth, refuse) => {
    atMostOne(auth, refuse, "credentials", "credentials_file", "credentials_ref");
    if (auth.type?.reveal().toLowerCase() === "basic") refuse("type", "cannot be basic; use basic_auth instead");
  },
);

const oauth2 = withRule(
  fields.object({
    // It is shown, and still counts as a credential, since a server may give a token for it alone.
    client_id: requiredText.transform((id) => new SecretValue({ id }, id)),
    client_secret: secret,
    client_secret_file: credentialFile.optional(),
    client_secret_ref: optionalText,
    token_url: requiredText.transform(secretUrl),
    scopes: plainTexts,
    endpoint_params: mapOf(secretItem, ""),
    grant_type: optionalText,
    client_certificate_key: secret,
    client_certificate_key_file: credentialFile.optional(),
    client_certificate_key_ref: optionalText,
    client_certificate_key_id: optionalText,
    signature_algorithm: z.enum(["RS256", "RS384", "RS512"]).optional(),
    iss: optionalText,
    audience: optionalText,
    claims: z
      .record(z.string(), z.unknown())
      .transform((claims) => new SecretValue(claims))
      .optional(),
    tls_config: tlsConfig.optional(),
    ...proxyFields,
  }),
  (auth, refuse) => {
    atMostOne(auth, refuse, "client_secret", "client_secret_file", "client_secret_ref");
    atMostOne(auth, refuse, "client_certificate_key", "client_certificate_key_file", "client_certificate_key_ref");
    validateProxy(auth, refuse);
  },
);

const headerRules = listOf(
  fields.object({
    header: requiredText,
    regexp: pattern.refine((source) => source !== "", "required"),
    allow_missing: flag,
  }),
);

/** The logins, TLS and proxy of Prometheus's HTTP client, for every driver that makes HTTP requests. */
export const httpClientFields = {
  basic_auth: basicAuth.optional(),
  authorization: authorization.optional(),
  bearer_token: secret,
  bearer_token_file: credentialFile.optional(),
  oauth2: oauth2.optional(),
  tls_config: tlsConfig.optional(),
  ...proxyFields,
};

export function validateHttpClient(
  client: z.output<z.ZodObject<typeof httpClientFields>> & { http_headers?: object },
  refuse: RefuseField,
): void {
  atMostOne(client, refuse, "basic_auth", "authorization", "bearer_token", "bearer_token_file", "oauth2");
  validateProxy(client, refuse);
  for (const name of Object.keys(client.http_headers ?? {})) {
    if (RESERVED_HEADERS.has(name.toLowerCase())) refuse("http_headers", `cannot set ${name}; put it under headers`);
  }
}

/** The fields of the http block, which each step of a journey has too. */
export const httpFields = {
  ...addressChoice,
  method: optionalText,
  headers,
  http_headers: headerSources,
  body: secretBytes,
  body_file: credentialFile.optional(),
  valid_status_codes: listOf(fields.number(z.int())),
  valid_http_versions: plainTexts,
  follow_redirects: flagOn,
  no_follow_redirects: flag,
  fail_if_ssl: flag,
  fail_if_not_ssl: flag,
  fail_if_header_matches: headerRules,
  fail_if_header_not_matches: headerRules,
  fail_if_body_matches_regexp: listOf(pattern),
  fail_if_body_not_matches_regexp: listOf(pattern),
  fail_if_body_json_matches_cel: optionalText,
  fail_if_body_json_not_matches_cel: optionalText,
  compression: optionalText,
  body_size_limit: plain(z.string())
    .refine((size) => parseSize(size) !== undefined, "must be a size with a unit, such as 512B, 64KB or 10MB")
    .optional(),
  ...httpClientFields,
  skip_resolve_phase_with_proxy: flag,
  enable_http2: flagOn,
  enable_http3: flag,
};

export function validateHttp(http: HttpConfig, refuse: RefuseField): void {
  atMostOne(http, refuse, "body", "body_file");
  validateHttpClient(http, refuse);
  const accepted = headerIn(http.headers, "accept-encoding");
  if (http.compression && accepted && !accepts(accepted, http.compression)) {
    refuse("compression", `the Accept-Encoding header does not allow ${http.compression}; add it there`);
  }
  for (const version of http.enable_http3 ? ["HTTP/1.1", "HTTP/2.0"] : ["HTTP/3.0"]) {
    if (!http.valid_http_versions?.includes(version)) continue;
    refuse("valid_http_versions", `${version} is impossible while enable_http3 is ${http.enable_http3 ?? false}`);
  }
  if (http.enable_http3 && http.enable_http2) refuse("enable_http3", "needs enable_http2: false");
}

export const httpSchema = withRule(fields.object(httpFields), validateHttp);

export type HttpConfig = z.output<z.ZodObject<typeof httpFields>>;
export type OAuth2Config = z.output<typeof oauth2>;

function accepts(acceptEncoding: string, encoding: string): boolean {
  return acceptEncoding.split(",").some((entry) => {
    const [name, quality = "1"] = entry.split(";").map((part) => part.trim());
    return (name === encoding || name === "*") && Number(quality.replace(/^q=/, "")) > 0;
  });
}
