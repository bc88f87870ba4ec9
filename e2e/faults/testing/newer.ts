import { connect, createServer } from "node:net";
import { serve } from "@picket/testkit";

/** Fields 1000 to 1003, one of each wire type: a varint, 64 bits, text and 32 bits. */
const UNKNOWN_FIELDS = Buffer.from("c03e07" + "c93e0102030405060708" + "d23e036e6577" + "dd3e01020304", "hex");

/** A way to `nats` on which, once `upgraded` is set, each of Picket's messages gains fields that no reader knows. */
export async function startNewerWire(nats) {
  const wire = { url: "", upgraded: false, changed: new Set() };
  const relay = (client) => {
    const server = connect(Number(new URL(nats.url).port), "127.0.0.1");
    server.on("error", () => client.destroy()).pipe(client);
    client.on("close", () => server.end());
    let unread = Buffer.alloc(0);
    client.on("data", (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      for (let lineEnd = unread.indexOf("\r\n"); lineEnd >= 0; lineEnd = unread.indexOf("\r\n")) {
        const words = unread.toString("latin1", 0, lineEnd).split(" ");
        const isMessage = /^H?PUB$/.test(words[0]);
        const size = Number(words.at(-1));
        const end = lineEnd + 2 + (isMessage ? size + 2 : 0);
        if (unread.length < end) return;
        const channel = /^(?:picket\.default\.(\w+)\.|\$KV\.picket-([\w-]+)-default\.(?!=synced))/.exec(words[1]);
        if (isMessage && channel && wire.upgraded) {
          wire.changed.add(channel[1] ?? channel[2]);
          const line = Buffer.from(words.with(-1, size + UNKNOWN_FIELDS.length).join(" "));
          server.write(Buffer.concat([line, unread.subarray(lineEnd, end - 2), UNKNOWN_FIELDS, Buffer.from("\r\n")]));
        } else server.write(unread.subarray(0, end));
        unread = unread.subarray(end);
      }
    });
  };
  wire.url = `nats://127.0.0.1:${await serve(createServer({ noDelay: true }, relay))}`;
  return wire;
}
