import { Failure, quote } from "../probe/failure.ts";

const PARTS = /^(https?):\/\/(?:([^/?#]*)@)?(\[[^\]/?#]*\]|[^/?#[\]]*?)(?::(\d*))?(\/[^?#]*)?(\?[^#]*)?(?:#.*)?$/;
const CLEAN_PATH = /^[\w!$&'()*+,;=:@[\]%/.~-]*$/;

/** A URL as it goes on the wire. Text in it has one character for each byte. */
export interface HttpUrl {
  readonly secure: boolean;
  /** With no brackets. */
  readonly host: string;
  readonly port: string;
  /** The host and port as written, for the Host header. */
  readonly authority: string;
  /** With the query. */
  readonly path: string;
  /** `USER:PASSWORD`, decoded. */
  readonly userinfo: string | undefined;
}

/** UTF-8 bytes as characters, which is how Node takes header values. */
export function toWire(text: string): string {
  return /\P{ASCII}/u.test(text) ? Buffer.from(text).toString("latin1") : text;
}

export function fromWire(text: string): string {
  return /\P{ASCII}/u.test(text) ? Buffer.from(text, "latin1").toString() : text;
}

export function percentDecode(text: string): string {
  return toWire(text).replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

const percentEncode = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

/** Reads a target as Go does. Unlike `new URL`, it keeps `..` segments, the query and the host as written. */
export function parseTarget(target: string): HttpUrl {
  const text = /^https?:\/\//.test(target) ? target : `http://${target}`;
  const [, scheme, userinfo, written = "", port, path = "/", query = ""] = PARTS.exec(text) ?? [];
  const bracketed = written.startsWith("[");
  const malformed =
    /%(?![\da-f]{2})/i.test(path) || /[ \\^`{|}]/.test(written) || (!bracketed && written.includes("%"));
  if (!scheme || malformed || /[^ -~\P{ASCII}]/u.test(text)) {
    // The text is left out, since a password in it cannot be found reliably.
    throw new Failure("invalid_target", "the target is not a valid URL");
  }
  // With any other scheme, the scheme would be taken for the host. The lookup refuses this text, and says why.
  const foreign = text !== target && port === "" && path.startsWith("//");
  const host = bracketed ? written.slice(1, -1).replace("%25", "%") : written;
  const cleanPath = CLEAN_PATH.test(path) ? path : percentDecode(path).replace(/[^\w$&+,/:;=@.~-]/g, percentEncode);
  return {
    secure: scheme === "https",
    host: foreign ? `${written}://` : host,
    port: port || (scheme === "https" ? "443" : "80"),
    authority: asciiHost(written).replace(/%25.*\]/, "]") + (port ? `:${port}` : ""),
    path: cleanPath + toWire(query),
    userinfo: userinfo === undefined ? undefined : percentDecode(userinfo.includes(":") ? userinfo : `${userinfo}:`),
  };
}

function asciiHost(host: string): string {
  return /\P{ASCII}/u.test(host) ? (URL.parse(`http://${host}`)?.host ?? "") : host;
}

/** With no userinfo. */
export function formatUrl({ secure, authority, path }: HttpUrl): string {
  return `${secure ? "https" : "http"}://${authority}${path}`;
}

/** Where a Location header leads. `relative` means that it names no host. */
export function resolveLocation(base: HttpUrl, location: string): { url: HttpUrl; relative: boolean } {
  const text = fromWire(location);
  // A host that cannot exist shows whether the Location brings its own.
  const resolved = URL.parse(text, formatUrl({ ...base, authority: "base.invalid", path: fromWire(base.path) }));
  if (!resolved || !/^https?:$/.test(resolved.protocol)) {
    throw new Failure("redirect", `cannot follow a redirect to ${quote(text)}, which is not an HTTP URL`);
  }
  if (resolved.host !== "base.invalid") return { url: parseTarget(resolved.href), relative: false };
  return { url: { ...base, path: resolved.pathname + resolved.search }, relative: true };
}
