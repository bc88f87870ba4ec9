import type { Socket } from "node:net";
import { defineSeries } from "@picket/exposition";
import { compilePattern, expandBytes, type Match, type Pattern } from "@picket/go/patterns";
import { AnswerStart } from "../excerpt/answer.ts";
import type { DialogueConfig } from "../modules/dialogue-schema.ts";
import { SocketReader, send } from "../net/reader.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { FAILED_REGEX } from "../probe/series.ts";
import type { TlsClient } from "../tls/client.ts";
import { reportCertificate, reportChainExpiry, type TlsSession } from "../tls/series.ts";

const FAILED_BYTES = defineSeries("probe_failed_due_to_bytes", "Whether the target sent other bytes than expected.");
/** What a line that does not match costs, in bytes of a plain body. */
const WORK_PER_LINE = 4096;
const WORK_PER_BYTE = 64;
/** Shorter words would be found all over a reply. */
const MIN_MASKED_WORD = 4;
const NEWLINE = Buffer.from("\n");

interface Step {
  readonly expect: Pattern | undefined;
  readonly expectBytes: Buffer;
  readonly labels: readonly { readonly name: string; readonly value: string }[];
  readonly send: Buffer;
  readonly starttls: boolean;
}

/** What a tcp or unix module does once it is connected: TLS, then its `query_response` steps. */
export class Dialogue {
  readonly #steps: readonly Step[];
  /** Quotes what the peer said. A peer may repeat what it was sent, as in an error message. */
  readonly #quoteReply: Quote;
  readonly #startsWithTls: boolean;
  /** It is there if the dialogue uses TLS, at its start or later. */
  readonly #tls: TlsClient | undefined;

  constructor(config: DialogueConfig, shared: SharedResources) {
    this.#steps = (config.query_response ?? []).map((step) => ({
      expect: step.expect === undefined ? undefined : compilePattern(step.expect),
      expectBytes: Buffer.from(step.expect_bytes ?? ""),
      labels: step.labels ?? [],
      send: Buffer.from(step.send?.reveal() ?? ""),
      starttls: step.starttls ?? false,
    }));
    this.#quoteReply = quoteWithout(this.#steps.map((step) => step.send.toString()));
    this.#startsWithTls = config.tls ?? false;
    const usesTls = this.#startsWithTls || this.#steps.some(({ starttls }) => starttls);
    this.#tls = usesTls ? shared.tlsClient(config.tls_config) : undefined;
  }

  /** `host` is the name to verify, unless the module has a `server_name`. */
  async run(attempt: Attempt, plain: Socket, host: string): Promise<void> {
    const tls = this.#tls;
    const name = tls?.config.server_name || host;
    const labels: Record<string, string> = {};
    // A peer that has finished sending may still be sent to.
    plain.allowHalfOpen = true;
    let socket = plain;
    let session: TlsSession | undefined;
    if (tls && this.#startsWithTls) ({ socket, session } = await tls.secure(attempt, socket, name));
    attempt.set(FAILED_REGEX, 0);
    attempt.set(FAILED_BYTES, 0);
    try {
      let reader: SocketReader | undefined;
      for (const step of this.#steps) {
        reader ??= new SocketReader(attempt, socket);
        attempt.enter("processing");
        const found = step.expect && (await expectLine(attempt, reader, step.expect, this.#quoteReply));
        if (found)
          for (const { name, value } of step.labels) labels[name] = expandBytes(Buffer.from(value), found).toString();
        if (step.expectBytes.length > 0) await expectBytes(attempt, reader, step.expectBytes, this.#quoteReply);
        const line = found ? expandBytes(step.send, found) : step.send;
        if (line.length > 0) {
          // The line itself may hold a password.
          attempt.trace?.note(`sending a line of ${line.length} bytes`);
          await send(attempt, socket, Buffer.concat([line, NEWLINE]));
        }
        if (!tls || !step.starttls) continue;
        ({ socket, session } = await tls.secure(attempt, socket, name));
        reader = undefined;
      }
      // Servers log a TLS connection that just vanishes as an error.
      if (session) await attempt.wait((resolve) => socket.end(() => resolve(undefined)));
    } finally {
      if (session) reportCertificate(attempt, session);
      if (session) reportChainExpiry(attempt, session);
      if (Object.keys(labels).length > 0) {
        attempt.set(defineSeries("probe_expect_info", "Text captured from the target's lines.", labels), 1);
      }
    }
  }
}

type Quote = (text: string) => string;

/** Makes a function that masks the words that were sent. A line's first word is a command, and stays if others follow. */
function quoteWithout(sent: readonly string[]): Quote {
  const words = sent
    .map((line) => line.split(/\s+/).filter(Boolean))
    .flatMap((all) => (all.length > 1 ? all.slice(1) : all))
    .filter((word) => word.length >= MIN_MASKED_WORD)
    .sort((a, b) => b.length - a.length);
  return (text) => {
    const masked = words.reduce((rest, word) => rest.replaceAll(word, "xxxxx"), text);
    // What was read may end in the middle of a word.
    const lastWord = masked.slice(masked.lastIndexOf(" ") + 1);
    const isCut = lastWord.length >= MIN_MASKED_WORD && words.some((word) => word.startsWith(lastWord));
    return quote(isCut ? `${masked.slice(0, -lastWord.length)}xxxxx` : masked);
  };
}

async function expectLine(attempt: Attempt, reader: SocketReader, pattern: Pattern, quoteReply: Quote): Promise<Match> {
  let last: string | undefined;
  let unmatched: AnswerStart | undefined;
  for (;;) {
    const bytes = await reader.line().catch((error: unknown) => {
      unmatched ??= new AnswerStart();
      unmatched.add(reader.unread);
      attempt.evidence.answer = unmatched;
      if (!(error instanceof Failure) || last === undefined) throw error;
      throw new Failure(error.reason, `${error.detail}; ${quoteReply(last)} did not match ${quote(pattern.source)}`);
    });
    if (bytes === undefined) break;
    const line = bytes.toString();
    attempt.trace?.note(`read ${quoteReply(line)}`);
    const match = pattern.test(bytes) && pattern.exec(bytes);
    if (match) return match;
    last = line;
    unmatched ??= new AnswerStart();
    unmatched.add(bytes);
    unmatched.add(NEWLINE);
    await attempt.pacer.spend(WORK_PER_LINE + bytes.length * WORK_PER_BYTE);
  }
  attempt.set(FAILED_REGEX, 1);
  attempt.evidence.answer = unmatched;
  const seen = last === undefined ? "it sent nothing more" : `its last line was ${quoteReply(last)}`;
  throw new Failure("expect", `the peer closed with no line matching ${quote(pattern.source)}; ${seen}`);
}

async function expectBytes(attempt: Attempt, reader: SocketReader, expected: Buffer, quoteReply: Quote): Promise<void> {
  const actual = await reader.bytes(expected.length).catch((error: unknown) => {
    attempt.evidence.answer = { bytes: reader.unread };
    throw error;
  });
  if (actual.equals(expected)) return;
  attempt.set(FAILED_BYTES, 1);
  attempt.evidence.answer = { bytes: Buffer.concat([actual, reader.unread]) };
  throw new Failure(
    "expect",
    `expected ${quote(expected.toString("latin1"))}, got ${quoteReply(actual.toString("latin1"))}`,
  );
}
