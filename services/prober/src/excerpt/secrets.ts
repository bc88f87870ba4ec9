import { unescape as unescapeUrl } from "node:querystring";
import { passwordIn } from "@picket/service/passwords";
import { SecretValue } from "@picket/service/secret";
import type { Header } from "../http/message.ts";
import { isCredentialFile } from "../modules/text-fields.ts";
import { walk } from "../modules/walk.ts";
import { readModuleFile } from "../probe/files.ts";

/** Each word of a secret is looked for in several forms, on the thread that times other probes. */
const MAX_SECRET_LENGTH = 16 * 1024;
const MIN_WORD_LENGTH = 4;
/** These are never sent to a target, so it cannot repeat them. */
const PRIVATE_KEY = /(?:tls_config\.key|oauth2\.client_certificate_key)(?:_file)?$/;
/** The command of a line, or the scheme of an Authorization header. */
const FIRST_WORD = /^(?:[A-Z]+|Bearer|Basic) /;
/** The name in `name=value` or `"name": value`. */
const FIELD_NAME = /(?<![\w-])[\w-]+(?:" ?:|=(?=[^=\s]))/g;

/**
 * All that a probe may have sent in confidence. It is undefined if that is too much to look for. Throws a Failure if a
 * file cannot be read.
 */
export function secretsOf(settings: object, target: string, sentHeaders: readonly Header[]): string[] | undefined {
  // The headers add what the module does not hold: an OAuth2 token, or the last content of a file that has just rotated.
  const secrets = [...loginOf(target), ...sentHeaders.map(([, value]) => Buffer.from(value, "latin1").toString())];
  for (const { path, value } of walk(settings)) {
    if (!(value instanceof SecretValue) || !value.isMasked) continue;
    if (!PRIVATE_KEY.test(path.join("."))) secrets.push(...textsIn(value));
  }
  if (secrets.join("").length > MAX_SECRET_LENGTH) return undefined;
  return [...new Set(secrets.flatMap((secret) => [withoutScheme(secret), ...wordsOf(secret)]))];
}

function withoutScheme(secret: string): string {
  return secret.trim().replace(/^(?:Bearer|Basic) /, "");
}

function textsIn(secret: SecretValue<unknown>): string[] {
  const value = secret.reveal();
  if (Buffer.isBuffer(value)) return [value.toString()];
  if (typeof value === "string") return String(secret).includes("xxxxx") ? loginOf(value) : [value];
  // OAuth2's client id is shown anyway, and its claims go only to the token endpoint.
  return isCredentialFile(secret) ? [readModuleFile(secret).toString()] : [];
}

/** The password of a URL, or a user name that stands alone, as it is written and as it is sent. */
function loginOf(url: string): string[] {
  const login = passwordIn(url) || /^(?:[a-z][a-z\d+.-]*:\/\/)?([^/?#@:]+):?@/i.exec(url)?.[1];
  return login ? [login, unescapeUrl(login)] : [];
}

/** A server may repeat one value of a body, a cookie or a line. */
function wordsOf(secret: string): string[] {
  const values = secret.replace(FIRST_WORD, "").replace(FIELD_NAME, " ");
  const words = values.split(/[\s"'&,;:<>{}[\]]+/).filter((word) => word.length >= MIN_WORD_LENGTH);
  return words.flatMap((word) => [word, unescapeUrl(word)]);
}
