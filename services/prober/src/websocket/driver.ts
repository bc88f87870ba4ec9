import { createHash, randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import type { Writable } from "node:stream";
import { fields } from "@picket/documents";
import { defineSeries, toSeconds } from "@picket/exposition";
import { compilePattern, expandTemplate, type Pattern } from "@picket/go/patterns";
import type * as z from "zod";
import { firstValue, hasToken, type ResponseHead, valuesOf } from "../http/message.ts";
import { preloadClientCode } from "../http/preload.ts";
import { parseTarget } from "../http/url.ts";
import { addressChoice, flag, IPV4_FIRST, withRule } from "../modules/common-schema.ts";
import { querySteps } from "../modules/dialogue-schema.ts";
import { headerSources } from "../modules/header-schema.ts";
import { httpClientFields, validateHttpClient } from "../modules/http-schema.ts";
import { type SocketReader, send } from "../net/reader.ts";
import { resolveTarget } from "../net/target-address.ts";
import type { Attempt } from "../probe/attempt.ts";
import { defineDriver } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { seriesBy } from "../probe/series.ts";
import { reportCertificate, reportChainExpiry } from "../tls/series.ts";

const STATUS = defineSeries("probe_websocket_status_code", "Status of the answer to the handshake, or 0 for none.");
const UPGRADED = defineSeries("probe_websocket_connection_upgraded", "Whether the handshake succeeded.");
const FAILED_STEP = defineSeries("probe_websocket_failed_due_to_regex", "Whether a step of query_response failed.");
const PHASES = seriesBy("probe_websocket_duration_seconds", "Time in each phase.", "phase", [
  "resolve",
  "connect",
  "processing",
  "transfer",
]);

/** RFC 6455 has the server hash this together with the client's key. */
const ACCEPT_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const OPCODES = { text: 1, close: 8, pong: 10 } as const;
/** The close code 1000. */
const NORMAL_CLOSURE = Buffer.from([0x03, 0xe8]);
/** A message is matched on the thread that times other probes, so it may be no larger than a response's head. */
const RECEIVER_OPTIONS = {
  maxPayload: 256 * 1024,
  maxFragments: 4096,
  maxBufferedChunks: 4096,
  skipUTF8Validation: true,
};
/** Pings and empty fragments count towards no message's size, so this limits all that may come before one is whole. */
const MAX_BYTES_PER_WAIT = 1024 * 1024;
const BYTES_PER_READ = 16 * 1024;
/** What it costs to parse and match one byte, in bytes of a plain body. */
const WORK_PER_BYTE = 64;

const httpConfig = fields.object({
  ...httpClientFields,
  http_headers: headerSources,
  // These two load and have no effect, as in blackbox_exporter.
  follow_redirects: flag,
  enable_http2: flag,
});
const schema = fields.object({
  ...addressChoice,
  http_config: withRule(httpConfig, validateHttpClient).optional(),
  headers: headerSources,
  query_response: querySteps,
});

export const websocketDriver = defineDriver({
  name: "websocket",
  schema,
  urls: {
    schemes: {
      ws: { name: "websocket", settings: IPV4_FIRST, description: "a WebSocket handshake" },
      wss: { name: "websocket", settings: IPV4_FIRST, description: "a WebSocket handshake over TLS" },
    },
    form: "host/path",
    toTarget: ({ scheme, rest }) => ({ target: `${scheme}://${rest}` }),
  },
  usesTargetLogin: true,
  isCostly: (_, target) => /^(?:wss|https):/i.test(target),
  findUnsupported({ headers = {} }) {
    for (const [name, { files = [] }] of Object.entries(headers)) {
      if (/^sec-websocket-extensions$/i.test(name)) return [["headers", name], "extensions are not supported"];
      if (isSingle(name) && files.length > 0)
        return [["headers", name, "files"], "this header cannot come from a file"];
    }
    return undefined;
  },
  *advise({ query_response: steps = [] }) {
    for (const [index, step] of steps.entries()) {
      for (const field of ["expect_bytes", "labels", "starttls"] as const) {
        if (step[field]) yield [["query_response", index, field], "has no effect in a websocket module"];
      }
    }
  },
  summarize: (read) => [["status", read(STATUS.name)]],
  load: async () => ({ ws: (await import("ws")) as unknown as Framing, http: await import("../http/upgrade.ts") }),
  preloadFor: ({ http_config = {} }) => preloadClientCode(http_config),
  async prepare(settings, shared, { ws, http }) {
    const upgrade = await http.upgradeRequester(clientConfigOf(settings), shared);
    const steps = (settings.query_response ?? []).map((step) => ({
      expect: step.expect === undefined ? undefined : compilePattern(step.expect),
      send: step.send?.reveal().toString() ?? "",
    }));

    return async (attempt, { wholeTarget, params }) => {
      for (const series of [STATUS, UPGRADED, FAILED_STEP]) attempt.set(series, 0);
      const url = parseTarget(wholeTarget.reveal().replace(/^ws(s?):/i, (_, secure) => (secure ? "https:" : "http:")));
      const ip = await resolveTarget(attempt, url.host, settings, url.port);
      attempt.set(PHASES.resolve, toSeconds(attempt.spentMs.resolve));
      const key = randomBytes(16).toString("base64");
      const { head, session, socket, upgraded } = await upgrade(attempt, { url, ip, hostname: params.hostname }, [
        ["Connection", "Upgrade"],
        ["Upgrade", "websocket"],
        ["Sec-WebSocket-Key", key],
        ["Sec-WebSocket-Version", "13"],
      ]).finally(() => reportHandshakeTimes(attempt));
      attempt.set(STATUS, head.status);
      if (session) reportCertificate(attempt, session);
      if (session) reportChainExpiry(attempt, session);
      if (!upgraded) throw new Failure("status", `the answer to the handshake has HTTP status ${head.status}, not 101`);
      requireAccepted(head, key);
      attempt.set(UPGRADED, 1);

      const messages = new MessageStream(attempt, socket, upgraded, ws);
      try {
        if (steps.length > 0) await runSteps(attempt, messages, steps);
      } finally {
        await messages.close();
      }
    };
  },
});

/** The HTTP client takes these headers apart from the others, each with one fixed value. */
function isSingle(name: string): boolean {
  return /^(?:host|user-agent)$/i.test(name);
}

/** Puts the module's headers where the HTTP client looks for them. */
function clientConfigOf({ http_config: client, headers }: z.output<typeof schema>) {
  const written = Object.entries({ ...client?.http_headers, ...headers });
  const single = written.flatMap(([name, { values = [], secrets = [] }]) => {
    const value = values[0] ?? secrets[0];
    return value && isSingle(name) ? [[name, value] as const] : [];
  });
  const others = written.filter(([name]) => !isSingle(name));
  return { ...client, headers: Object.fromEntries(single), http_headers: Object.fromEntries(others) };
}

/** blackbox_exporter counts TLS as processing, and has no connect phase unless the connection was made. */
function reportHandshakeTimes(attempt: Attempt): void {
  const { connect, tls, processing } = attempt.spentMs;
  if (connect > 0) attempt.set(PHASES.connect, toSeconds(connect));
  attempt.set(PHASES.processing, toSeconds(tls + processing));
}

/** Throws a Failure unless a 101 comes from a WebSocket server that has read this very request. */
function requireAccepted({ headers }: ResponseHead, key: string): void {
  for (const [name, token] of Object.entries({ upgrade: "websocket", connection: "upgrade" })) {
    if (hasToken(valuesOf(headers, name).join(), token)) continue;
    throw new Failure("protocol_error", `the answer to the handshake lacks the header "${name}: ${token}"`);
  }
  const expected = createHash("sha1").update(`${key}${ACCEPT_GUID}`).digest("base64");
  if (firstValue(headers, "sec-websocket-accept") === expected) return;
  throw new Failure("protocol_error", "the answer to the handshake has the wrong Sec-WebSocket-Accept");
}

/** Each `expect` reads exactly one message. No detail quotes one, since it may repeat a credential that was sent. */
async function runSteps(
  attempt: Attempt,
  messages: MessageStream,
  steps: readonly { expect: Pattern | undefined; send: string }[],
): Promise<void> {
  attempt.enter("processing");
  const handshakeMs = attempt.spentMs.processing;
  try {
    for (const [index, { expect, send: template }] of steps.entries()) {
      let text = template;
      if (expect) {
        const message = await messages.receive();
        attempt.trace?.note(`read a message of ${message.length} bytes`);
        if (!expect.test(message.toString())) {
          attempt.evidence.answer = { bytes: message };
          const subject = `in step ${index + 1}, the message of ${message.length} bytes`;
          throw new Failure("expect", `${subject} does not match ${quote(expect.source)}`);
        }
        const match = template.includes("$") && expect.exec(message.toString());
        if (match) text = expandTemplate(template, match);
      }
      if (text !== "") await messages.sendText(text);
    }
  } catch (error) {
    // As in blackbox_exporter, a message that cannot be read or sent counts too.
    attempt.set(FAILED_STEP, 1);
    throw error;
  } finally {
    attempt.leave();
    attempt.set(PHASES.transfer, toSeconds(attempt.spentMs.processing - handshakeMs));
  }
}

/** The frame parser and writer of `ws`, which its typings leave out. Its client would read as fast as a peer floods. */
interface Framing {
  readonly Receiver: new (options: typeof RECEIVER_OPTIONS) => Writable;
  readonly Sender: {
    frame(data: Buffer, options: { opcode: number; fin: true; mask: true; readOnly: true }): Buffer[];
  };
}

/** The messages of an upgraded connection. It reads only while a message is awaited, and answers pings meanwhile. */
class MessageStream {
  readonly #attempt: Attempt;
  readonly #socket: Socket;
  readonly #reader: SocketReader;
  readonly #ws: Framing;
  readonly #receiver: Writable;
  /** The messages that have been parsed, and then the reason that there will be no more. */
  readonly #arrived: (Buffer | Failure)[] = [];
  #unansweredPing: Buffer | undefined;

  constructor(attempt: Attempt, socket: Socket, reader: SocketReader, ws: Framing) {
    this.#attempt = attempt;
    this.#socket = socket;
    this.#reader = reader;
    this.#ws = ws;
    this.#receiver = new ws.Receiver(RECEIVER_OPTIONS)
      .on("message", (message: Buffer) => this.#arrived.push(message))
      .on("conclude", (code: number) => this.#arrived.push(closedEarly(`with code ${code}`)))
      // The callback of `write` gets each error too.
      .on("error", () => {})
      .on("ping", (payload: Buffer) => {
        // RFC 6455 lets one pong answer all the pings before it.
        this.#unansweredPing = payload;
      });
  }

  async receive(): Promise<Buffer> {
    let readBytes = 0;
    while (this.#arrived.length === 0) {
      if (readBytes > MAX_BYTES_PER_WAIT)
        throw new Failure("protocol_error", "the peer sent 1 MiB with no whole message");
      if (!(await this.#reader.hasMore())) throw closedEarly("with no close frame");
      const bytes = await this.#reader.some(BYTES_PER_READ);
      readBytes += bytes.length;
      const error = await this.#attempt.wait<Error | null | undefined>((resolve) =>
        this.#receiver.write(bytes, resolve),
      );
      if (error) this.#arrived.push(failureOfFrame(error));
      const ping = this.#unansweredPing;
      this.#unansweredPing = undefined;
      // If the peer has gone, the messages that it sent still count, and the next read reports the rest.
      if (ping) await this.#sendFrame(OPCODES.pong, ping).catch(() => {});
      await this.#attempt.pacer.spend(bytes.length * WORK_PER_BYTE);
    }
    const next = this.#arrived.shift() as Buffer | Failure;
    if (next instanceof Failure) throw next;
    return next;
  }

  sendText(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    this.#attempt.trace?.note(`sending a message of ${bytes.length} bytes`);
    return this.#sendFrame(OPCODES.text, bytes);
  }

  /** Servers log a connection that just vanishes as an error. Whether the close frame arrives decides nothing. */
  async close(): Promise<void> {
    await this.#sendFrame(OPCODES.close, NORMAL_CLOSURE).catch(() => {});
  }

  #sendFrame(opcode: number, payload: Buffer): Promise<void> {
    const pieces = this.#ws.Sender.frame(payload, { opcode, fin: true, mask: true, readOnly: true });
    return send(this.#attempt, this.#socket, Buffer.concat(pieces));
  }
}

function closedEarly(how: string): Failure {
  return new Failure("connection_closed", `the peer closed the connection ${how} before the expected message`);
}

function failureOfFrame({ code, message }: NodeJS.ErrnoException): Failure {
  const isTooLarge = code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH" || code === "WS_ERR_UNSUPPORTED_DATA_PAYLOAD_LENGTH";
  if (isTooLarge) return new Failure("body_too_large", "the peer sent a message larger than 256 KiB");
  return new Failure("protocol_error", `cannot read a message: ${message}`);
}
