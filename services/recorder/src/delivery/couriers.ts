import type { Fault } from "@picket/bus/faults";
import type { SampleReply } from "@picket/bus/questions";
import { conditionState } from "@picket/kinds/conditions";
import { picket } from "@picket/proto/history";
import { every } from "@picket/service/tasks";
import type { ObjectReport } from "../declared/cluster.ts";
import type { DeclaredReceiver, ObjectSource } from "../declared/objects.ts";
import { Courier, type CourierContext } from "./courier.ts";
import { type NoticeSettings, sampleNotice } from "./notices.ts";

const CHECK_SECRETS_EVERY_MS = 30_000;
const LOOK_EVERY_MS = 1000;
const NAMES_SUGGESTED = 10;

/** A courier for each Receiver. They outlive the recorder's terms, so a lost connection resets no rate limit. */
export class Couriers {
  readonly #sources: readonly ObjectSource[];
  readonly #context: CourierContext & NoticeSettings;
  readonly #byId = new Map<string, Courier>();

  /** Of two Receivers with one name, that of the later source counts. */
  constructor(sources: readonly ObjectSource[], context: CourierContext & NoticeSettings) {
    this.#sources = sources;
    this.#context = context;
  }

  /** By their Receivers' ids. */
  current(): ReadonlyMap<string, Courier> {
    const receivers = new Map(this.#sources.flatMap(({ receivers }) => receivers.map((one) => [one.id, one] as const)));
    for (const [id, courier] of this.#byId) {
      if (receivers.get(id) === courier.receiver) continue;
      courier.close();
      this.#byId.delete(id);
    }
    for (const [id, receiver] of receivers)
      if (!this.#byId.has(id)) this.#byId.set(id, new Courier(receiver, this.#context));
    return this.#byId;
  }

  get faults(): Fault[] {
    return [...this.current().values()].flatMap(({ receiver: { namespace, name }, error }) =>
      error ? [{ kind: "Receiver", namespace, name, reason: "cannot_deliver", detail: error }] : [],
    );
  }

  reportOf({ id, isGlobal, namespace }: DeclaredReceiver): ObjectReport | undefined {
    const courier = this.current().get(id);
    if (!courier?.hasCheckedSecrets) return undefined;
    if (courier.error) return { ready: conditionState(false, "CannotDeliver", courier.error) };
    return {
      ready: conditionState(true, "Ready", `it hears of ${isGlobal ? "everything" : `the namespace ${namespace}`}`),
    };
  }

  /** `name` is `NAMESPACE/NAME`, or a name that only one Receiver has. */
  async sendSample(name: string, signal: AbortSignal): Promise<SampleReply> {
    const invalid = this.#sources
      .flatMap(({ faults }) => faults)
      .find((fault) => fault.kind === "Receiver" && [fault.name, `${fault.namespace}/${fault.name}`].includes(name));
    if (invalid) return { receiver: `${invalid.namespace}/${invalid.name}`, error: `it is invalid: ${invalid.detail}` };
    const all = [...this.current().values()];
    const matches = all.filter(({ receiver }) => receiver.id === name || receiver.name === name);
    const [courier] = matches;
    if (!courier || matches.length > 1) {
      const ids = (courier ? matches : all).slice(0, NAMES_SUGGESTED).map(({ receiver }) => receiver.id);
      const known = ids.length > 0 ? `give one of ${ids.join(", ")}` : "the recorder has no valid Receiver at all";
      return { receiver: "", error: `${courier ? "several Receivers have" : "no Receiver has"} that name; ${known}` };
    }
    const { receiver, format } = courier;
    if (courier.isResting) return { receiver: receiver.id, error: `it is waiting to try again: ${courier.error}` };
    await courier.checkSecrets(signal);
    const nowMs = this.#context.nowMs();
    const sample = sampleNotice(receiver, this.#context, nowMs);
    // PagerDuty would keep an incident open for it, and Alertmanager must see it for longer than its group_wait.
    const lapsing = new picket.v1.Notice({ ...sample, endMs: nowMs + 120_000 });
    const error = await courier.send([format.repeatEveryMs ? lapsing : sample], signal);
    if (!error && receiver.spec.pagerduty) await courier.send([lapsing], signal);
    return { receiver: receiver.id, error: error ?? "" };
  }

  /** Checks each Receiver's Secrets when it is new, and then now and again. */
  async run(signal: AbortSignal): Promise<void> {
    const checkedAtMs = new WeakMap<Courier, number>();
    await every(LOOK_EVERY_MS, signal, async () => {
      for (const courier of [...this.current().values()]) {
        if (performance.now() - (checkedAtMs.get(courier) ?? Number.NEGATIVE_INFINITY) < CHECK_SECRETS_EVERY_MS)
          continue;
        checkedAtMs.set(courier, performance.now());
        await courier.checkSecrets(signal);
      }
    });
  }

  close(): void {
    for (const courier of this.#byId.values()) courier.close();
  }
}
