import { Secret } from "./secret.ts";

const SCHEME = /^\s*[a-z][a-z\d+.-]*:\/\//i;
const SOCKET_PATH = /^(?:\.{0,2}\/|@)/;
const HOST_AND_PATH = /^(\[[^\]]*\]|[^:/?#\s]+)(?::\d+)?([/?][^#]*)$/;
/** The password of a URL inside a URL, such as in `?next=https://user:password@host`. */
const INNER_PASSWORD = /:\/\/[^/?#@:]*:([^/?#@]+)@/g;

/** A target or a URL. It is shown with `xxxxx` for its password. */
export function secretUrl(text: string): Secret {
  return new Secret(text, maskPasswords(text, passwordsIn(text)));
}

/** Masks the passwords of one URL in any text that may hold a copy of it. */
export function maskPasswords(text: string, passwords: readonly string[]): string {
  return passwords.reduce((masked, password) => masked.replaceAll(`:${password}@`, ":xxxxx@"), text);
}

/** Masks these passwords in every label, and that of any label which is a URL. */
export function maskLabels(
  labels: Readonly<Record<string, string>>,
  passwords: readonly string[],
): Record<string, string> {
  if (!Object.values(labels).some((value) => value.includes("@"))) return labels;
  const mask = (value: string): string =>
    maskPasswords(value, SCHEME.test(value) ? [...passwords, ...passwordsIn(value)] : passwords);
  return Object.fromEntries(Object.entries(labels).map(([name, value]) => [name, mask(value)]));
}

/**
 * The passwords in a target or a URL, as they are written. People paste passwords that hold "/", "?", "#" or "@"
 * with no escapes, so this does not rely on the text being a valid URL.
 */
export function passwordsIn(text: string): string[] {
  if (!text.includes("@") || SOCKET_PATH.test(text)) return [];
  const pieces = text.replace(SCHEME, "").split("@");
  const hostIndex = pieces.findIndex((piece, index) => index === pieces.length - 1 || endsInPath(piece));
  const login = pieces.slice(0, hostIndex).join("@");
  const own = login.includes(":") ? login.slice(login.indexOf(":") + 1) : "";
  const rest = pieces.slice(hostIndex).join("@");
  const inner = Array.from(rest.matchAll(INNER_PASSWORD), ([, password = ""]) => password);
  return [...new Set([own, ...inner])].filter((password) => password !== "");
}

/**
 * Whether the "@" after this text is part of a path or a query. `admin:123/abc@db` could be read either way, and
 * counts as a password. `example.org:8080/logo@2x.png`, `web:8080/@me` and `web:8080?to=a@b` do not.
 */
function endsInPath(piece: string): boolean {
  const [, host, path] = HOST_AND_PATH.exec(piece) ?? [];
  if (host === undefined || path === undefined) return false;
  const isPlainlyHost = host.includes(".") || host.startsWith("[") || host === "localhost";
  const query = path.split("?")[1] ?? "";
  return isPlainlyHost || path.endsWith("/") || query.includes("=");
}
