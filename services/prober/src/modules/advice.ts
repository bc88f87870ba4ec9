import { type Path, suggest } from "@picket/documents";
import { RCODES } from "../dns/codes.ts";
import { parseIp } from "../net/ip.ts";
import { patternFault } from "./common-schema.ts";
import { isProber, type ModuleConfig, PROBERS } from "./schema.ts";

type Advice = readonly [path: Path, message: string];

const HTTP_VERSIONS = ["HTTP/1.0", "HTTP/1.1", "HTTP/2.0", "HTTP/3.0"];
const COMPRESSIONS = ["gzip", "br", "deflate", "identity"];

/** Why no probe can be made with a module that loads, and the field to blame. */
export function unusable(module: ModuleConfig): Advice | undefined {
  const { prober = "" } = module;
  if (!isProber(prober)) {
    return [["prober"], `Unknown prober "${prober}": it is one of ${PROBERS.join(", ")}${suggest(prober, PROBERS)}`];
  }
  if (prober === "http" && module.http.enable_http3) {
    return [["http", "enable_http3"], "HTTP/3 is not supported, so probes with this module are refused"];
  }
  const reference = findReference(module[prober], [prober]);
  return reference && [reference, "there is no secret store to look this up in; use the _file form of the field"];
}

function findReference(block: object, path: Path): Path | undefined {
  for (const [key, value] of Object.entries(block)) {
    if (key.endsWith("_ref") && value) return [...path, key];
    const nested = ["tls_config", "basic_auth", "authorization", "oauth2"].includes(key) && value;
    const found = nested && findReference(value, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

/** Settings that blackbox_exporter loads without a word, but that do not do what their author meant. */
export function* adviseOn(module: ModuleConfig): Generator<Advice> {
  const fault = unusable(module);
  if (fault) yield fault;
  const { prober } = module;
  if (!isProber(prober) || prober === "unix") return;
  const block = module[prober];
  const preferred = block.preferred_ip_protocol;
  if (preferred && preferred !== "ip4" && preferred !== "ip6") {
    yield [[prober, "preferred_ip_protocol"], `"${preferred}" selects IPv4; the spellings are ip4 and ip6`];
  }
  if ("source_ip_address" in block && block.source_ip_address && !parseIp(block.source_ip_address)) {
    yield [[prober, "source_ip_address"], "is not an IP address, so every probe fails"];
  }
  if (prober === "http") yield* adviseOnHttp(module);
  if (prober === "dns") yield* adviseOnDns(module);
}

function* adviseOnHttp({ http }: ModuleConfig): Generator<Advice> {
  for (const [index, version] of (http.valid_http_versions ?? []).entries()) {
    if (HTTP_VERSIONS.includes(version)) continue;
    const meant =
      HTTP_VERSIONS.find((known) => known.startsWith(version.toUpperCase())) ??
      "one of HTTP/1.0, HTTP/1.1 and HTTP/2.0";
    yield [["http", "valid_http_versions", index], `"${version}" never matches; the spelling is ${meant}`];
  }
  for (const name of Object.keys(http.headers ?? {})) {
    if (name.includes(":")) yield [["http", "headers", name], 'every probe fails; put a space after the ":"'];
  }
  if (http.compression && !COMPRESSIONS.includes(http.compression.toLowerCase())) {
    yield [["http", "compression"], `is not one of ${COMPRESSIONS.join(", ")}, so every probe fails`];
  }
  if (http.no_follow_redirects !== undefined) {
    yield [["http", "no_follow_redirects"], `is deprecated; write follow_redirects: ${!http.no_follow_redirects}`];
  }
}

function* adviseOnDns({ dns }: ModuleConfig): Generator<Advice> {
  const transport = dns.transport_protocol || "udp";
  if (transport !== "tcp" && (transport !== "udp" || dns.dns_over_tls)) {
    yield [["dns", "transport_protocol"], `every probe fails unless it is ${dns.dns_over_tls ? "tcp" : "udp or tcp"}`];
  }
  for (const [index, rcode] of (dns.valid_rcodes ?? []).entries()) {
    if (Object.hasOwn(RCODES, rcode)) continue;
    yield [
      ["dns", "valid_rcodes", index],
      `is not an rcode, so every probe fails${suggest(rcode, Object.keys(RCODES))}`,
    ];
  }
  for (const section of ["validate_answer_rrs", "validate_authority_rrs", "validate_additional_rrs"] as const) {
    for (const [rule, sources = []] of Object.entries(dns[section] ?? {})) {
      for (const [index, fault] of sources.map(patternFault).entries()) {
        if (fault) yield [["dns", section, rule, index], fault];
      }
    }
  }
}
