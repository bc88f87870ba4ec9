import { unescape as unescapeUrl } from "node:querystring";
import { formatDuration } from "@picket/go/durations";
import { PROBES } from "@picket/kinds/probe";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { type SecretReference, USABLE_LABEL } from "@picket/kinds/secret-reference";
import { UsageError } from "@picket/service/errors";
import { stringify } from "yaml";

const CREDENTIAL_NAME = /auth|cookie|key|pass|secret|session|signature|token/i;
/** A Probe gets these unless it sets others. */
const USUAL_TIMEOUT_MS = 10_000;
const USUAL_INTERVAL_MS = 30_000;
const MAX_NAME_LENGTH = 63;

/** A request as the flags of `picket probe` give it. */
export interface RequestFlags {
  readonly headers: readonly (readonly [name: string, value: string])[];
  readonly method: string | undefined;
  readonly body: string | undefined;
  readonly statuses: readonly number[];
  readonly params: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
}

/** The objects that make a cluster do what one run of `picket probe` does. */
export interface RequestManifests {
  /** The name of all of them. */
  readonly name: string;
  /** It has no login, since that goes in the Secret. */
  readonly target: string;
  /** There is one only if a part of the request looks like a credential. */
  readonly secret?: { readonly stringData: Readonly<Record<string, string>> };
  readonly objects: readonly object[];
}

export function manifestsFor(written: string, flags: RequestFlags): RequestManifests {
  const [, scheme = "http://", login, rest = ""] =
    /^([a-z][a-z\d+.-]*:\/\/)?(?:([^/?#]*)@)?(.*)$/is.exec(written) ?? [];
  const target = scheme.toLowerCase() + rest;
  const url = /^https?:/.test(target) ? URL.parse(target) : null;
  if (!url) throw new UsageError("-H, -X, -d, --expect-status and -o yaml need an http or https URL as the target");
  const name = `${url.hostname}${url.pathname}`
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, MAX_NAME_LENGTH)
    .replace(/^-|-$/g, "");
  const stringData: Record<string, string> = {};
  const keep = (key: string, value: string): SecretReference => {
    stringData[key] = value;
    return { name, key };
  };
  const basic = login === undefined ? [] : [["Authorization", `Basic ${btoaOf(unescapeUrl(login))}`] as const];
  const http = httpBlock({ ...flags, headers: [...flags.headers, ...basic] }, keep);
  const hosts = [url.hostname.replace(/[[\]]/g, ""), flags.params.hostname ?? []].flat();
  const hasSecret = Object.keys(stringData).length > 0;
  // Without a credential it may follow redirects anywhere, as curl -L would.
  const needsHosts = hasSecret || flags.headers.some(([header]) => CREDENTIAL_NAME.test(header));
  const spec = { prober: "http", allowedHosts: needsHosts ? [...new Set(hosts)] : undefined, http };
  const module = { apiVersion: PROBE_MODULES.apiVersion, kind: PROBE_MODULES.kind, metadata: { name }, spec };
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name, labels: { [USABLE_LABEL]: "true" } },
    stringData,
  };
  return { name, target, secret: hasSecret ? secret : undefined, objects: [module, probeFor(name, target, flags)] };
}

function btoaOf(text: string): string {
  return Buffer.from(text).toString("base64");
}

type KeepInSecret = (key: string, value: string) => SecretReference;

/** As in curl, a body makes the request a POST of a form unless it is told otherwise. */
function httpBlock({ headers: written, method, body, statuses }: RequestFlags, keep: KeepInSecret): object {
  const headers: Record<string, string> = {};
  const secretHeaders: Record<string, object> = {};
  let login: object | undefined;
  for (const [name, value] of joinRepeats(written)) {
    if (/^authorization$/i.test(name)) login = loginFields(value, keep);
    if (/^authorization$/i.test(name) && login) continue;
    const isSecret =
      value !== "" && CREDENTIAL_NAME.test(name) && !/^(?:proxy-|www-)?auth(?:orization|enticate)$/i.test(name);
    if (isSecret) secretHeaders[name] = { secrets: [keep(name.toLowerCase().replace(/[^\w.-]/g, "_"), value)] };
    else headers[name] = value;
  }
  const hasType = written.some(([name]) => /^content-type$/i.test(name));
  if (body !== undefined && !hasType) headers["Content-Type"] = "application/x-www-form-urlencoded";
  const unlessEmpty = (values: object): object | undefined => (Object.keys(values).length > 0 ? values : undefined);
  return {
    preferred_ip_protocol: "ip4",
    method: method ?? (body === undefined ? undefined : "POST"),
    ...login,
    headers: unlessEmpty(headers),
    http_headers: unlessEmpty(secretHeaders),
    ...(body && CREDENTIAL_NAME.test(body) ? { body_secret: keep("body", body) } : { body }),
    valid_status_codes: unlessEmpty(statuses),
    // A redirect that is followed is never the last answer.
    follow_redirects: statuses.some((status) => status >= 300 && status < 400) ? false : undefined,
  };
}

/** A module has one value for each header, and HTTP reads several as one with commas. */
function joinRepeats(headers: RequestFlags["headers"]): Iterable<readonly [string, string]> {
  const joined = new Map<string, readonly [string, string]>();
  for (const [name, value] of headers) {
    const [, earlier] = joined.get(name.toLowerCase()) ?? [];
    const separator = /^cookie$/i.test(name) ? "; " : ", ";
    joined.set(name.toLowerCase(), [name, earlier === undefined ? value : earlier + separator + value]);
  }
  return joined.values();
}

/** Gives undefined for an Authorization header with no scheme, which only `headers` can send. */
function loginFields(value: string, keep: KeepInSecret): object | undefined {
  const [, type, credentials = ""] = /^(\S+) +(.+)$/.exec(value) ?? [];
  if (type === undefined) return undefined;
  if (!/^basic$/i.test(type)) return { authorization: { type, credentials_secret: keep("token", credentials) } };
  const [username = "", ...rest] = Buffer.from(credentials, "base64").toString().split(":");
  const fields = Object.entries({ username, password: rest.join(":") }).filter(([, text]) => text !== "");
  return { basic_auth: Object.fromEntries(fields.map(([key, text]) => [`${key}_secret`, keep(key, text)])) };
}

function probeFor(name: string, target: string, { params, timeoutMs }: RequestFlags): object {
  const listed = Object.entries(params).map(([param, value]) => ({ name: param, values: [value] }));
  const spec = {
    module: name,
    interval: formatDuration(Math.max(USUAL_INTERVAL_MS, Math.ceil(timeoutMs))),
    scrapeTimeout: timeoutMs === USUAL_TIMEOUT_MS ? undefined : formatDuration(Math.ceil(timeoutMs)),
    params: listed.length > 0 ? listed : undefined,
    targets: { staticConfig: { static: [target] } },
  };
  return { apiVersion: PROBES.apiVersion, kind: PROBES.kind, metadata: { name }, spec };
}

/** All of them, the Secret too, for `kubectl apply`. */
export function formatManifests({ secret, objects }: RequestManifests): string {
  // kubectl reads YAML 1.1, in which more words than true and false need quotes.
  const style = { version: "1.1", lineWidth: 0, directives: false } as const;
  return [secret ?? [], objects]
    .flat()
    .map((object) => `---\n${stringify(object, style)}`)
    .join("");
}

/** The same for a terminal, where the Secret is only named. */
export function describeManifests({ name, secret, ...rest }: RequestManifests): string {
  const keys = Object.keys(secret?.stringData ?? {}).join(", ");
  const ofSecret = secret ? `# They need the Secret ${name}, with ${keys}. -o yaml prints that too.\n` : "";
  const hasKeyInUrl = [...new URL(rest.target).searchParams.keys()].some((key) => CREDENTIAL_NAME.test(key));
  const ofQuery = hasKeyInUrl
    ? "# The URL's query is in the Probe and in its series. If it holds a key, send that in a header.\n"
    : "";
  return `# To keep probing this, apply these in your namespace.\n${ofSecret}${ofQuery}${formatManifests({ name, ...rest })}`;
}
