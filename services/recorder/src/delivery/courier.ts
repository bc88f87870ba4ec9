import type { AddressGuard } from "@picket/addresses/guard";
import type { Kube } from "@picket/kube";
import { UnusableSecret } from "@picket/kube/usable-secret";
import { describeError } from "@picket/service/errors";
import { readBody, retryAfterMs } from "@picket/service/http-client";
import type { SecretValue } from "@picket/service/secret";
import { Backoff, pause } from "@picket/service/tasks";
import pLimit from "p-limit";
import type { Notice } from "../alerts/alert.ts";
import type { DeclaredReceiver } from "../declared/objects.ts";
import { destinationOf, formatOf, isSameDestination, type ReceiverDestination } from "./destination.ts";
import type { ReceiverFormat } from "./formats/format.ts";
import { GuardedClient } from "./guarded-client.ts";
import { shorten } from "./notices.ts";

const LONGEST_BACKOFF_MS = 60_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
/** A refusal, such as of a wrong key, is seldom mended at the other end. An edit of the Receiver tries again at once. */
const RETRY_REFUSED_AFTER_MS = 15 * 60_000;
const MAX_REPLY_BYTES = 2 ** 16;

export interface CourierContext {
  readonly kube: Kube | undefined;
  readonly guard: () => AddressGuard;
  readonly env: NodeJS.ProcessEnv;
  readonly pageUrl: string;
  readonly nowMs: () => number;
  /** It is told of each attempt. */
  onAttempt(receiver: DeclaredReceiver, error: string | undefined): void;
}

interface SendFailure {
  readonly message: string;
  /** Whether the same request would be refused again. */
  readonly isRefusal?: boolean;
  readonly retryAfterMs?: number;
}

/** Sends to one version of one Receiver, one request at a time and at its pace. Its times are monotonic. */
export class Courier {
  readonly receiver: DeclaredReceiver;
  readonly format: ReceiverFormat;
  readonly #context: CourierContext;
  readonly #client: GuardedClient;
  readonly #oneAtATime = pLimit(1);
  readonly #backoff = new Backoff(1000, LONGEST_BACKOFF_MS);
  /** By the keys of the notices. */
  readonly #refused = new Map<string, { message: string; untilMs: number }>();
  #notBeforeMs = 0;
  #lastError: string | undefined;
  #secretError: string | undefined;
  /** It is kept, since people must be told most of all when the API server is down. */
  #destination: ReceiverDestination | undefined;
  #hasCheckedSecrets = false;

  constructor(receiver: DeclaredReceiver, context: CourierContext) {
    this.receiver = receiver;
    this.format = formatOf(receiver);
    this.#context = context;
    this.#client = new GuardedClient(context.guard, context.env);
  }

  /** Why notifications do not get through. It is undefined while they do, or none has been tried. */
  get error(): string | undefined {
    const refusal = [...this.#refused.values()].find(({ untilMs }) => untilMs + LONGEST_BACKOFF_MS > performance.now());
    return this.#secretError ?? this.#lastError ?? refusal?.message;
  }

  get hasCheckedSecrets(): boolean {
    return this.#hasCheckedSecrets;
  }

  /** Whether it is waiting out a failure, as opposed to only keeping its pace. */
  get isResting(): boolean {
    return this.#notBeforeMs - performance.now() > this.format.spacingMs;
  }

  hasRefused({ key }: Notice): boolean {
    return (this.#refused.get(key)?.untilMs ?? 0) > performance.now();
  }

  /** Reads the Receiver's Secrets, so that one that cannot be used is found before a notification needs it. */
  async checkSecrets(signal: AbortSignal): Promise<void> {
    try {
      const destination = await destinationOf(this.receiver, this.#context.kube, signal);
      // The old value may be what the refusals were about.
      if (!this.#destination || !isSameDestination(this.#destination, destination)) this.#refused.clear();
      this.#destination = destination;
      this.#secretError = undefined;
    } catch (error) {
      if (error instanceof UnusableSecret) this.#destination = undefined;
      if (!this.#destination) this.#secretError = describeError(error);
    }
    this.#hasCheckedSecrets = true;
  }

  /** Resolves with why it failed, or with undefined once the Receiver has the notices. */
  send(notices: readonly [Notice, ...Notice[]], signal: AbortSignal): Promise<string | undefined> {
    return this.#oneAtATime(async () => {
      await pause(this.#notBeforeMs - performance.now(), signal);
      const { failure, isTaken } = await this.#sendToAll(notices, signal);
      if (signal.aborted && !isTaken) return "the recorder is stopping";
      this.#noteAttempt(notices[0], failure, isTaken);
      return isTaken ? undefined : failure?.message;
    });
  }

  close(): void {
    this.#client.close();
  }

  /** Alertmanager's replicas share what they have sent, so one that takes an alert is enough. */
  async #sendToAll(
    notices: readonly [Notice, ...Notice[]],
    signal: AbortSignal,
  ): Promise<{ failure: SendFailure | undefined; isTaken: boolean }> {
    if (!this.#destination) await this.checkSecrets(signal);
    const destination = this.#destination;
    if (!destination) return { failure: { message: this.#secretError ?? "" }, isTaken: false };
    const { pageUrl, nowMs } = this.#context;
    const routingKey = destination.routingKey.reveal();
    const body = this.format.bodyOf(notices, { receiver: this.receiver.id, pageUrl, routingKey, nowMs: nowMs() });
    const failures = await Promise.all(destination.urls.map((url) => this.#post(url, destination, body, signal)));
    return { failure: failures.find(Boolean), isTaken: failures.includes(undefined) };
  }

  async #post(
    url: SecretValue<URL>,
    destination: ReceiverDestination,
    body: unknown,
    signal: AbortSignal,
  ): Promise<SendFailure | undefined> {
    try {
      const response = await this.#client.post(url.reveal(), destination, body, signal);
      const { statusCode } = response;
      const deadline = setTimeout(() => response.body.destroy(), 1000);
      const reply = await readBody(response.body, MAX_REPLY_BYTES).catch(() => "");
      clearTimeout(deadline);
      if (statusCode < 300) return undefined;
      const isRefusal = statusCode < 500 && statusCode !== 408 && statusCode !== 429;
      const message = `${url} answered ${statusCode}${this.#quote(reply, url.reveal(), destination)}`;
      return { message, isRefusal, retryAfterMs: retryAfterMs(response) };
    } catch (error) {
      return { message: `cannot reach ${url}: ${describeError(error)}` };
    }
  }

  /** A team's Receiver must not be a way to read what other servers answer. A reply may also repeat a secret. */
  #quote(reply: string, url: URL, { routingKey, bearerToken }: ReceiverDestination): string {
    const secrets = [
      routingKey.reveal(),
      bearerToken.reveal(),
      url.password,
      ...url.pathname.split("/"),
      ...url.searchParams.values(),
    ];
    const isSafe = this.receiver.isGlobal && !secrets.some((secret) => secret.length >= 6 && reply.includes(secret));
    return isSafe && reply.trim() ? `: ${shorten(reply.replace(/\s+/g, " ").trim(), 200)}` : "";
  }

  #noteAttempt({ key }: Notice, failure: SendFailure | undefined, isTaken: boolean): void {
    const nowMs = performance.now();
    const mustRest = !isTaken && !failure?.isRefusal;
    const askedMs = Math.min(failure?.retryAfterMs || 0, LONGEST_RETRY_AFTER_MS);
    this.#notBeforeMs = nowMs + Math.max(this.format.spacingMs, mustRest ? askedMs || this.#backoff.nextMs() : 0);
    if (!mustRest) this.#backoff.reset();
    for (const [other, { untilMs }] of this.#refused) if (other === key || untilMs < nowMs) this.#refused.delete(other);
    if (!isTaken && failure?.isRefusal)
      this.#refused.set(key, { message: failure.message, untilMs: nowMs + RETRY_REFUSED_AFTER_MS });
    this.#lastError = this.#secretError ? undefined : failure?.message;
    this.#context.onAttempt(this.receiver, failure?.message);
  }
}
