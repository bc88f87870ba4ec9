import * as net from "node:net";
import { createInterface } from "node:readline";
import { TLSSocket } from "node:tls";
import { promisify } from "node:util";
import { Server, ServerCredentials, status } from "@grpc/grpc-js";
import { cleanUp, serve } from "@picket/testkit";

/** Greets, echoes each line, closes on QUIT, and starts TLS on STARTTLS. */
export function mailServer(identity?: object) {
  const talk = (socket) => {
    const lines = createInterface({ input: socket });
    lines.on("error", () => {});
    lines.on("line", (line) => {
      if (line === "QUIT") return socket.end("221 bye");
      if (line !== "STARTTLS") return socket.write(`250 ${line}\r\n`);
      lines.close();
      socket.write("220 go ahead\r\n", () => talk(new TLSSocket(socket, { isServer: true, ...identity })));
    });
  };
  return net.createServer((socket) => {
    socket.write("note\r\n220 mail.test ready v1.2\r\n");
    talk(socket);
  });
}

export const serveSilence = () => serve(net.createServer((socket) => socket.resume()));

/** A health service on a real gRPC server. `slow` answers after 2 s, and `private` wants the metadata `token: t`. */
export async function serveGrpc(identity?: { cert: string; key: string }) {
  const same = (bytes: Buffer) => bytes;
  const definition = {
    path: "/grpc.health.v1.Health/Check",
    requestStream: false,
    responseStream: false,
    requestDeserialize: same,
    responseSerialize: same,
  };
  const server = new Server();
  server.addService(
    { check: definition },
    {
      check({ request, metadata }, done) {
        const service = request.subarray(2).toString();
        const reply = (value: number) => done(null, Buffer.from(value ? [8, value] : []));
        if (service === "slow") return setTimeout(reply, 2000, 1);
        if (service === "private")
          return metadata.get("token")[0] === "t" ? reply(1) : done({ code: status.UNAUTHENTICATED });
        const value = { "": 1, up: 1, down: 2, unsure: 0 }[service];
        return value === undefined ? done({ code: status.NOT_FOUND, details: "no such service" }) : reply(value);
      },
    },
  );
  const pair = identity && { cert_chain: Buffer.from(identity.cert), private_key: Buffer.from(identity.key) };
  const credentials = pair ? ServerCredentials.createSsl(null, [pair]) : ServerCredentials.createInsecure();
  cleanUp(() => server.forceShutdown());
  return promisify(server.bindAsync.bind(server))("127.0.0.1:0", credentials);
}
