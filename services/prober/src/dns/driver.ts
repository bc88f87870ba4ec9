import { fields, suggest } from "@picket/documents";
import { defineSeries, toSeconds } from "@picket/exposition";
import * as z from "zod";
import {
  addressChoice,
  flag,
  flagOn,
  IPV4_FIRST,
  optionalText,
  patternError,
  plainTexts,
  tlsConfig,
} from "../modules/common-schema.ts";
import { requiredText } from "../modules/text-fields.ts";
import { walk } from "../modules/walk.ts";
import { connectTcp, sourceAddress } from "../net/connect.ts";
import { parsePort, splitHostPort } from "../net/host-port.ts";
import { assertAllowed } from "../net/network.ts";
import { resolveTarget } from "../net/target-address.ts";
import type { Attempt } from "../probe/attempt.ts";
import { type Advice, defineDriver, type ProbeInput } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { seriesBy } from "../probe/series.ts";
import type { TlsClient } from "../tls/client.ts";
import { CLASSES, RCODES, rcodeName, TYPES } from "./codes.ts";
import { askOverStream, askOverUdp } from "./exchange.ts";
import { type DnsRecord, type DnsReply, decodeReply, encodeQuery } from "./message.ts";
import { compileRecordRules, recordRules, SECTIONS } from "./record-rules.ts";

const PHASES = seriesBy("probe_dns_duration_seconds", "Time in each phase of the query.", "phase", [
  "resolve",
  "connect",
  "request",
]);
const COUNTS = SECTIONS.map((section) => ({
  section,
  series: defineSeries(`probe_dns_${section}_rrs`, `Records in the reply's ${section} section.`),
}));
const REPLIED = defineSeries("probe_dns_query_succeeded", "Whether the server replied, whatever its rcode.");
const TRUNCATED = defineSeries("probe_dns_reply_truncated", "Whether the server cut its reply short.");
const SERIAL = defineSeries("probe_dns_serial", "Serial number in the answer's SOA record, or 0.");

const nameIn = <Name extends string>(table: Readonly<Record<Name, number>>, example: string) =>
  z
    .custom<Name | "">((name) => name === "" || (typeof name === "string" && Object.hasOwn(table, name)), {
      error: ({ input }) => `must be a name in capitals, such as ${example}, not ${JSON.stringify(input)}`,
    })
    .optional();

const schema = fields.object({
  ...addressChoice,
  source_ip_address: optionalText,
  transport_protocol: optionalText,
  dns_over_tls: flag,
  tls_config: tlsConfig.optional(),
  query_name: requiredText,
  query_type: nameIn(TYPES, "A, AAAA, MX or SOA"),
  query_class: nameIn(CLASSES, "IN or CH"),
  recursion_desired: flagOn,
  valid_rcodes: plainTexts,
  validate_answer_rrs: recordRules.optional(),
  validate_authority_rrs: recordRules.optional(),
  validate_additional_rrs: recordRules.optional(),
});
type DnsConfig = z.output<typeof schema>;

const A_QUERY = { ...IPV4_FIRST, query_name: ".", query_type: "A" };

export const dnsDriver = defineDriver({
  name: "dns",
  schema,
  absentBlock: { query_name: "." },
  urls: {
    schemes: { dns: { name: "dns", settings: A_QUERY, description: "a query for the name's A records" } },
    form: "server/name",
    toTarget: ({ host, rest }) => ({ target: host, params: { query_name: rest.split("/")[1] ?? "" } }),
  },
  isCostly: ({ dns_over_tls }) => dns_over_tls === true,
  advise,
  summarize: (read) => [["answers", read(REPLIED.name) && `${read("probe_dns_answer_rrs")}`]],
  prepare(config, shared) {
    const tls = config.dns_over_tls ? shared.tlsClient(config.tls_config) : undefined;
    const rules = SECTIONS.flatMap((section) => compileRecordRules(section, config[`validate_${section}_rrs`]) ?? []);
    return async (attempt, input) => {
      let reply: DnsReply | undefined;
      try {
        reply = decodeReply(await ask(attempt, input, config, tls));
      } finally {
        report(attempt, reply, config.query_type === "SOA");
      }
      requireValidRcode(reply.rcode, config.valid_rcodes ?? ["NOERROR"]);
      for (const enforce of rules) await enforce(attempt, reply);
    };
  },
});

async function ask(
  attempt: Attempt,
  { target, params }: ProbeInput,
  config: DnsConfig,
  tls?: TlsClient,
): Promise<Buffer> {
  const transport = config.transport_protocol || "udp";
  if (transport !== "udp" && transport !== "tcp") {
    throw new Failure("invalid_module", `transport_protocol is udp or tcp, not ${quote(transport)}`);
  }
  const address = splitHostPort(target) ?? { host: target, port: tls ? "853" : "53" };
  const ip = await resolveTarget(attempt, address.host, config, address.port);
  if (tls && transport === "udp") throw new Failure("invalid_module", "dns_over_tls needs transport_protocol: tcp");
  const port = parsePort(address.port);
  const source = sourceAddress(config.source_ip_address);
  const name = params.query_name || config.query_name || ".";
  const type = config.query_type || "ANY";
  const queryClass = config.query_class || "IN";
  const query = encodeQuery({
    name,
    type: TYPES[type],
    class: CLASSES[queryClass],
    recursionDesired: config.recursion_desired,
  });
  attempt.trace?.note(`asking for ${quote(name)} ${queryClass} ${type} over ${transport}`);
  if (transport === "udp") {
    assertAllowed(attempt, ip);
    attempt.enter("connect");
    return askOverUdp(attempt, { ip, port }, query, { source, onConnected: () => attempt.enter("processing") });
  }
  let socket = await connectTcp(attempt, ip, port, source);
  if (tls) ({ socket } = await tls.secure(attempt, socket, tls.config.server_name || address.host));
  attempt.enter("processing");
  return askOverStream(attempt, socket, query);
}

function report(attempt: Attempt, reply: DnsReply | undefined, wantsSerial: boolean): void {
  attempt.leave();
  const { resolve, connect, tls, processing } = attempt.spentMs;
  attempt.set(PHASES.resolve, toSeconds(resolve));
  attempt.set(PHASES.connect, toSeconds(connect + tls));
  attempt.set(PHASES.request, toSeconds(processing));
  attempt.set(REPLIED, reply ? 1 : 0);
  for (const { section, series } of COUNTS) attempt.set(series, reply?.[section].length ?? 0);
  if (!reply) return;
  attempt.set(TRUNCATED, Number(reply.truncated));
  if (wantsSerial) attempt.set(SERIAL, serialOf(reply.answer.findLast(({ type }) => type === TYPES.SOA)));
  if (!attempt.trace) return;
  for (const section of SECTIONS)
    for (const { text } of reply[section]) attempt.trace.note(`${section}: ${quote(text)}`);
}

/** The serial number is the first of the five numbers that end the record. */
function serialOf(soa: DnsRecord | undefined): number {
  return soa && soa.data.length > 20 ? soa.data.readUInt32BE(soa.data.length - 20) : 0;
}

function requireValidRcode(rcode: number, valid: readonly string[]): void {
  const unknown = valid.find((name) => !Object.hasOwn(RCODES, name));
  if (unknown !== undefined) throw new Failure("invalid_module", `${quote(unknown)} in valid_rcodes is not an rcode`);
  if (valid.some((name) => RCODES[name] === rcode)) return;
  throw new Failure("dns_rcode", `the server answered ${rcodeName(rcode)}; valid_rcodes is [${valid.join(", ")}]`);
}

function* advise(config: DnsConfig): Generator<Advice> {
  const transport = config.transport_protocol || "udp";
  if (transport !== "tcp" && (transport !== "udp" || config.dns_over_tls)) {
    yield [["transport_protocol"], `every probe fails unless it is ${config.dns_over_tls ? "tcp" : "udp or tcp"}`];
  }
  for (const [index, rcode] of (config.valid_rcodes ?? []).entries()) {
    if (Object.hasOwn(RCODES, rcode)) continue;
    yield [["valid_rcodes", index], `is not an rcode, so every probe fails${suggest(rcode, Object.keys(RCODES))}`];
  }
  for (const field of SECTIONS.map((section) => `validate_${section}_rrs` as const)) {
    for (const { path, value } of walk(config[field], [field])) {
      const error = typeof value === "string" && patternError(value);
      if (error) yield [path, error];
    }
  }
}
