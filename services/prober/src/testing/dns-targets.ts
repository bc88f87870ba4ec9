import { createSocket } from "node:dgram";
import { once } from "node:events";
import * as net from "node:net";
import * as tls from "node:tls";
import { cleanUp, freePort, serve } from "@picket/testkit";
import packet from "dns-packet";

const record = (name: string, type: string, data: unknown) => ({ name, type, ttl: 300, data });
const SOA = {
  mname: "ns.zone.test",
  rname: "admin.zone.test",
  serial: 2026122501,
  refresh: 1,
  retry: 2,
  expire: 3,
  minimum: 4,
};

const RECORDS = [
  record("zone.test", "A", "127.0.0.1"),
  record("zone.test", "A", "127.0.0.2"),
  record("zone.test", "AAAA", "2001:db8:0:1::1"),
  record("zone.test", "SOA", SOA),
  record("zone.test", "NS", "ns.zone.test"),
  record("zone.test", "MX", { preference: 10, exchange: "mail.zone.test" }),
  record("zone.test", "TXT", ['v=1; "q" \\ é', "two"]),
  record("zone.test", "SRV", { priority: 1, weight: 2, port: 3, target: "a@b.zone.test" }),
  record("zone.test", "CAA", { flags: 0, tag: "issue", value: "ca.test" }),
  record("zone.test", "NAPTR", {
    order: 1,
    preference: 2,
    flags: "s",
    services: "SIP+D2U",
    regexp: "",
    replacement: "sip.zone.test",
  }),
  record("zone.test", "DS", { keyTag: 1, algorithm: 13, digestType: 2, digest: Buffer.from("abcd", "hex") }),
  record("zone.test", "TLSA", { usage: 3, selector: 1, matchingType: 1, certificate: Buffer.from("abcd", "hex") }),
  record("zone.test", "DNSKEY", { flags: 257, algorithm: 13, key: Buffer.from("key") }),
  record("zone.test", "NSEC", { nextDomain: "b.zone.test", rrtypes: ["A", "MX", "CAA"] }),
  record("zone.test", "RRSIG", {
    typeCovered: "A",
    algorithm: 13,
    labels: 2,
    originalTTL: 300,
    expiration: 1800000000,
    inception: 1790000000,
    keyTag: 7,
    signersName: "zone.test",
    signature: Buffer.from("sig"),
  }),
  record(
    "zone.test",
    "UNKNOWN_65",
    Buffer.from("000100" + "00010006026832026833" + "0003000201bb" + "000400047f000001", "hex"),
  ),
  record("svc.test", "A", "127.0.0.1"),
  record("other.test", "A", "127.0.0.1"),
  record("pair.test", "A", "127.0.0.1"),
  record("pair.test", "A", "127.0.0.2"),
  record("web.team.cluster.test", "A", "127.0.0.7"),
  record("big.test", "A", "127.0.0.9"),
];

/** Undefined for no reply. The names silent, garbage, servfail and big (truncated over UDP) misbehave. */
function answer(message: Buffer, overUdp: boolean): Buffer | undefined {
  const { id, questions } = packet.decode(message);
  const [{ name, type }] = questions;
  const reply = (flags: number, sections = {}) =>
    packet.encode({ type: "response", id, flags: flags | packet.RECURSION_AVAILABLE, questions, ...sections });
  if (name === "silent.test") return undefined;
  if (name === "servfail.test") return reply(2);
  if (name === "big.test" && overUdp) return reply(packet.TRUNCATED_RESPONSE);
  if (name === "garbage.test") return reply(0, { answers: [RECORDS[0]] }).subarray(0, -2);
  const known = RECORDS.filter((each) => each.name === name);
  if (known.length === 0) return reply(3, { authorities: [record("zone.test", "SOA", SOA)] });
  const answers = type === "ANY" ? known.slice(0, 3) : known.filter((each) => each.type === type);
  return reply(0, { answers, additionals: type === "MX" ? [record("mail.zone.test", "A", "127.0.0.3")] : [] });
}

function onStream(socket) {
  socket.on("error", () => {});
  socket.once("data", (data) => {
    const reply = answer(data.subarray(2), false);
    if (reply) socket.write(Buffer.concat([Buffer.from([reply.length >> 8, reply.length]), reply]));
  });
}

/** One port for UDP and TCP. `asked` lists the names of UDP queries. */
export async function serveDns() {
  const port = await freePort();
  const asked = [];
  const udp = createSocket("udp4", (message, peer) => {
    asked.push(packet.decode(message).questions[0].name);
    const reply = answer(message, true);
    if (reply) udp.send(reply, peer.port, peer.address);
  });
  const stream = net.createServer(onStream);
  await Promise.all([
    once(udp.bind(port, "127.0.0.1"), "listening"),
    once(stream.listen(port, "127.0.0.1"), "listening"),
  ]);
  cleanUp(() => [udp.close(), stream.close()]);
  return { port, address: `127.0.0.1:${port}`, asked };
}

export const serveDnsOverTls = (identity: object) => serve(tls.createServer(identity, onStream));
