import { createCipheriv, createECDH, createHash, createHmac, randomBytes, sign } from "node:crypto";
import { createServer } from "node:net";
import { serve } from "@picket/testkit";
import type { Issued } from "./odd-certificates.ts";

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

/** The parts after their length, which takes `size` bytes. */
export function counted(size: number, ...parts): Buffer {
  const content = join(...parts);
  const length = Buffer.alloc(size);
  length.writeUIntBE(content.length, 0, size);
  return join(length, content);
}

export const record = (type: number, content) => join([type, 3, 3], counted(2, content));
export const message = (type: number, ...parts) => join([type], counted(3, ...parts));

/** The PRF of TLS 1.2, for at most 64 bytes. */
function derive(secret: Buffer, label: string, seed: Buffer, length: number): Buffer {
  const mac = (...parts) =>
    createHmac("sha256", secret)
      .update(join(...parts))
      .digest();
  const first = mac(label, seed);
  return join(mac(first, label, seed), mac(mac(first), label, seed)).subarray(0, length);
}

export interface Quirks {
  /** Sent before the ServerHello. */
  prelude?: Buffer;
  /** Of the ServerHello. There is none by default, not even RFC 5746's. */
  extensions?: number[];
  /** The body of a CertificateRequest. */
  certificateRequest?: Buffer;
  recordBytes?: number;
  /** Of the ServerHello. */
  random?: Buffer;
  /** Signs the key exchange, in place of the leaf. */
  signer?: Issued;
  /** Sends a second Certificate message, with this one. */
  secondLeaf?: Issued;
}

/**
 * A TLS 1.2 server that presents any bytes as its chain, which OpenSSL's would not. It speaks ECDHE with AES-128-GCM,
 * checks nothing, and answers any data with a 200. `received` has the type of each record from clients.
 */
export async function serveOddTls(chain: readonly Issued[], quirks: Quirks = {}) {
  const { prelude = "", extensions = [], certificateRequest, recordBytes = 16384, signer = chain[0] } = quirks;
  const isRsa = signer.pair.privateKey.asymmetricKeyType === "rsa";
  const listOf = (sent) => message(11, counted(3, ...sent.map(({ raw }) => counted(3, raw))));
  const received: number[] = [];

  const server = createServer((socket) => {
    const serverRandom = quirks.random ?? randomBytes(32);
    const exchange = createECDH("prime256v1");
    const transcript = createHash("sha256");
    let clientRandom: Buffer;
    let master: Buffer;
    let clientFinishes = false;
    let sequence = 0;
    let pending = Buffer.alloc(0);

    const sendSealed = (type: number, content: Buffer) => {
      const block = derive(master, "key expansion", join(serverRandom, clientRandom), 40);
      const counter = [0, 0, 0, 0, 0, 0, 0, sequence++];
      const cipher = createCipheriv("aes-128-gcm", block.subarray(16, 32), join(block.subarray(36), counter));
      cipher.setAAD(join(counter, record(type, content).subarray(0, 5)));
      socket.write(record(type, join(counter, cipher.update(content), cipher.final(), cipher.getAuthTag())));
    };
    const greet = (hello: Buffer) => {
      clientRandom = hello.subarray(6, 38);
      const parameters = join([3, 0, 23], counted(1, exchange.generateKeys()));
      const signature = sign("sha256", join(clientRandom, serverRandom, parameters), signer.pair.privateKey);
      const suite = [0xc0, isRsa ? 0x2f : 0x2b];
      const flight = join(
        message(2, [3, 3], serverRandom, [0], suite, [0], extensions.length > 0 ? counted(2, extensions) : ""),
        listOf(chain),
        quirks.secondLeaf ? listOf([quirks.secondLeaf]) : "",
        message(12, parameters, [4, isRsa ? 1 : 3], counted(2, signature)),
        certificateRequest ? message(13, certificateRequest) : "",
        message(14),
      );
      transcript.update(flight);
      const records = [];
      for (let at = 0; at < flight.length; at += recordBytes)
        records.push(record(22, flight.subarray(at, at + recordBytes)));
      socket.write(join(prelude, Buffer.concat(records)));
    };
    // The client's Finished follows from the transcript, so it need not be decrypted.
    const finish = () => {
      const finished = (side) => message(20, derive(master, `${side} finished`, transcript.copy().digest(), 12));
      transcript.update(finished("client"));
      socket.write(record(20, [1]));
      sendSealed(22, finished("server"));
    };
    const onRecord = (type: number, content: Buffer) => {
      received.push(type);
      if (type === 20) clientFinishes = true;
      if (type === 23) sendSealed(23, join("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"));
      if (type !== 22) return;
      if (clientFinishes) return finish();
      transcript.update(content);
      if (content[0] === 1) greet(content);
      if (content[0] !== 16) return;
      master = derive(
        exchange.computeSecret(content.subarray(5)),
        "master secret",
        join(clientRandom, serverRandom),
        48,
      );
    };
    socket.on("error", () => {});
    socket.on("data", (chunk) => {
      pending = join(pending, chunk);
      while (pending.length >= 5 && pending.length >= 5 + pending.readUInt16BE(3)) {
        const end = 5 + pending.readUInt16BE(3);
        onRecord(pending[0], pending.subarray(5, end));
        pending = pending.subarray(end);
      }
    });
  });
  return { port: await serve(server), received, server };
}
