import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { cleanUp } from "@picket/testkit";
import packet from "dns-packet";

const FORMERR = 1;
const NXDOMAIN = 3;
const TRUNCATED = packet.TRUNCATED_RESPONSE;

const a = (name: string, data: string) => ({ name, type: data.includes(":") ? "AAAA" : "A", data });

/**
 * The datagrams that answer an A query for `LABEL.test`. Each name has the address 127.0.0.2, which a resolver must
 * find past whatever else is sent.
 */
function oddReplies(label: string, query, overUdp: boolean): Buffer[] | undefined {
  const { name } = query.questions[0];
  const reply = (fields = {}, flags = 0) =>
    packet.encode({
      ...query,
      type: "response",
      flags: flags | packet.RECURSION_AVAILABLE,
      additionals: [],
      ...fields,
    });
  const right = { answers: [a(name, "127.0.0.2")] };
  const wrong = { answers: [a(name, "127.0.0.66")] };
  const many = { answers: Array.from({ length: 40 }, (_, at) => a(name, `127.0.0.${2 + at}`)) };
  const udpLimit = query.additionals[0]?.udpPayloadSize ?? 512;
  const badMx = { name, type: "UNKNOWN_15", data: Buffer.from("0001ff", "hex") };
  switch (label) {
    case "many":
      return overUdp ? [reply(many).length > udpLimit ? reply({}, TRUNCATED) : reply(many)] : [];
    case "cut":
      return [overUdp ? reply(many, TRUNCATED).subarray(0, 100) : reply(right)];
    case "cut-unmarked":
      return [reply(many).subarray(0, 100)];
    case "cut-over-tcp-too":
      return [reply(right, TRUNCATED)];
    case "damaged-additional":
      return [reply({ ...right, additionals: [a(name, "127.0.0.66")] }).subarray(0, -7)];
    case "damaged-other-type":
      return [reply({ answers: [badMx, ...right.answers], authorities: [badMx] })];
    case "trailing-bytes":
      return [Buffer.concat([reply(right), Buffer.from("junk")])];
    case "alias":
      return [reply({ answers: [{ name, type: "CNAME", data: "b.test" }, a("b.test", "127.0.0.2")] })];
    case "capitals":
      return [reply({ ...right, questions: [{ name: name.toUpperCase(), type: "A" }] })];
    case "after-a-scrap":
      return [Buffer.alloc(1), reply().subarray(0, 7), reply(right)];
    case "after-an-echo":
      return [packet.encode(query), reply(right)];
    case "after-another-question":
      return [
        reply({ ...wrong, questions: [{ name: "b.test", type: "A" }] }),
        reply({ questions: [] }, NXDOMAIN),
        reply(right),
      ];
    case "after-another-id":
      return [reply({ ...wrong, id: query.id ^ 1 }), reply(right)];
    case "cut-to-a-header":
      return [overUdp ? reply({ questions: [] }, TRUNCATED) : reply(right)];
    case "no-edns":
      return [query.additionals.length > 0 ? reply({ questions: [] }, FORMERR) : reply(right)];
    default:
      return undefined;
  }
}

/** The names of `oddReplies` that Go finds. */
// biome-ignore format: a list
export const ODD_NAMES = [
  "many", "cut", "cut-unmarked", "cut-over-tcp-too", "damaged-additional", "damaged-other-type", "trailing-bytes",
  "alias", "capitals", "after-a-scrap", "after-an-echo", "after-another-question", "after-another-id",
].map((label) => `${label}.test`);

interface Options {
  /** Addresses by name, beside the odd names. */
  readonly zone?: Record<string, string[]>;
  /** Changes or withholds the usual reply to a query. */
  readonly alter?: (reply, query, overUdp: boolean) => object | undefined | Promise<object | undefined>;
}

/** A name server on UDP and TCP. */
export async function serveOddDns(host: string, port: number, { zone = {}, alter = (reply) => reply }: Options = {}) {
  const repliesTo = async (message: Buffer, overUdp: boolean): Promise<Buffer[]> => {
    const query = packet.decode(message);
    const [{ name, type }] = query.questions;
    const odd = oddReplies(name.replace(/\.test$/, ""), query, overUdp);
    if (odd && type === "A") return odd;
    const answers = (zone[name] ?? []).map((address) => a(name, address)).filter((record) => record.type === type);
    const flags = packet.RECURSION_AVAILABLE | (odd || zone[name] ? 0 : NXDOMAIN);
    const reply = await alter({ ...query, type: "response", flags, answers, additionals: [] }, query, overUdp);
    return reply ? [packet.encode(reply)] : [];
  };
  const udp = createSocket("udp4", async (message, peer) => {
    for (const reply of await repliesTo(message, true)) udp.send(reply, peer.port, peer.address);
  });
  const tcp = createServer((socket) => {
    socket.on("error", () => {});
    socket.once("data", async (data) => {
      const [reply] = await repliesTo(data.subarray(2), false);
      socket.end(reply && Buffer.concat([Buffer.from([reply.length >> 8, reply.length]), reply]));
    });
  });
  await Promise.all([once(udp.bind(port, host), "listening"), once(tcp.listen(port, host), "listening")]);
  cleanUp(() => [udp.close(), tcp.close()]);
}
