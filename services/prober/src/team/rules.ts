import { compilePattern } from "@picket/go/patterns";
import { SecretValue } from "@picket/service/secret";
import { patternError } from "../modules/common-schema.ts";
import { holdsCredential } from "../modules/credentials.ts";
import type { ModuleConfig } from "../modules/schema.ts";
import { isCredentialFile } from "../modules/text-fields.ts";
import { walk } from "../modules/walk.ts";
import { AllowedHosts } from "../net/allowed-hosts.ts";
import type { Advice } from "../probe/driver.ts";
import { fieldsIn, isNamedByUsers } from "./secret-fields.ts";

// What a ProbeModule may not do, though a central module may. Its author is not trusted with the prober's machine.

const KIB = 1024;
const MAX_SPEC_BYTES = 64 * KIB;
/** Patterns are compiled, and mostly matched, on the thread that times every team's probes. */
const MAX_PATTERN_SIZE = 4000;
const PATTERN_FIELD = /^expect$|regexp$/;
const LOGIN_FIELD = /^(?:basic_auth|authorization|bearer_token|oauth2|key|cookie)$/i;

const REFUSED_FIELDS: Readonly<Record<string, string>> = {
  resolver: "a ProbeModule cannot choose its name server; probe an address, or ask for a central module",
  unix: "a ProbeModule cannot use the prober's Unix sockets",
  proxy_from_environment: "a ProbeModule cannot use the prober's environment; set proxy_url",
  skip_resolve_phase_with_proxy:
    "a ProbeModule cannot leave names to a proxy, since their addresses would go unchecked",
  files: "a ProbeModule can name no file; write secrets: [{name: SECRET, key: KEY}]",
};

/** Finds what is refused in a spec as it is written. It comes before anything is compiled. */
export function* refuseWritten(spec: Readonly<Record<string, unknown>>): Generator<Advice> {
  if (Buffer.byteLength(JSON.stringify(spec)) > MAX_SPEC_BYTES) {
    yield [[], `is larger than the limit of ${MAX_SPEC_BYTES / KIB} KiB; put long bodies and certificates in a Secret`];
    return;
  }
  if (spec.prober === "unix") yield [["prober"], REFUSED_FIELDS.unix as string];
  for (const { path, key, value } of fieldsIn(spec)) {
    const isSet = value !== null && value !== "" && value !== false && value !== "false";
    // These two are fields only at the top, and may be the names of headers or variables further down.
    const isField = path.length === 1 || (key !== "resolver" && key !== "unix");
    if (isSet && isField && Object.hasOwn(REFUSED_FIELDS, key)) yield [path, REFUSED_FIELDS[key] as string];
    if (isSet && key.endsWith("_file")) {
      yield [
        path,
        `a ProbeModule can name no file; write ${key.replace(/_file$/, "_secret")}: {name: SECRET, key: KEY}`,
      ];
    }
  }
  yield* refuseLargePatterns(spec);
}

function* refuseLargePatterns(spec: unknown): Generator<Advice> {
  let size = 0;
  for (const { path, value } of walk(spec)) {
    const field = path.findLast((key) => typeof key === "string") ?? "";
    if (typeof value !== "string" || !PATTERN_FIELD.test(String(field))) continue;
    // The text is counted first, because a long one is slow to compile.
    const isCompiled = size + value.length <= MAX_PATTERN_SIZE && !patternError(value);
    size += isCompiled ? Math.max(value.length, compilePattern(value).size) : value.length;
    if (size <= MAX_PATTERN_SIZE) continue;
    yield [
      path,
      `the patterns pass the limit of ${MAX_PATTERN_SIZE} characters in all, with repeats such as {100} written out`,
    ];
    return;
  }
}

/** Finds each file that the module would read, however its spec came to name it. */
export function* refuseFiles(module: ModuleConfig): Generator<Advice> {
  for (const { path, value } of walk(module)) {
    const isFileField = String(path.at(-1)).endsWith("_file") && !isNamedByUsers(path.slice(0, -1));
    if (value && (isFileField || isCredentialFile(value))) yield [path, "a ProbeModule can name no file"];
  }
}

/**
 * A Probe chooses the target, so a module with a login must say where that may go. If it `servesOthers`, whoever writes an
 * Ingress may choose it, and any header or body counts as a login.
 */
export function* refuseDecoded(
  module: ModuleConfig,
  { namesSecrets, servesOthers }: { namesSecrets: boolean; servesOthers: boolean },
): Generator<Advice> {
  const secrets = [...walk(module)].filter(({ value }) => value instanceof SecretValue);
  const helpers = secrets.filter(({ path }) => path.at(-1) === "proxy_url" || path.at(-1) === "token_url");
  if (!module.allowedHosts) {
    const isLogin = ({ path, value }: (typeof secrets)[number]): boolean =>
      path.some((key) => LOGIN_FIELD.test(String(key))) && !String((value as SecretValue).reveal()).includes("${");
    const mend = "list the hosts that it may connect to, such as [api.shop.svc]";
    if (namesSecrets || helpers.length > 0 || secrets.some(isLogin)) {
      yield [["allowedHosts"], `required in a module with a Secret, a login or a proxy; ${mend}`];
    } else if (servesOthers && holdsCredential(module)) {
      yield [
        ["allowedHosts"],
        `required for headers or a body, since this namespace may probe others' routes; ${mend}`,
      ];
    }
    return;
  }
  const allowed = new AllowedHosts(module.allowedHosts);
  for (const { path, value } of helpers) {
    const text = (value as SecretValue).reveal();
    const host = URL.parse(text.includes("://") ? text : `http://${text}`)?.hostname.replace(/[[\]]/g, "");
    if (host && !allowed.allowsName(host)) yield [path, `its host ${host} is not in allowedHosts; add it there`];
  }
}
