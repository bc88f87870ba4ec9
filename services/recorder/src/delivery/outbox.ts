import { hash } from "node:crypto";
import type { Fault } from "@picket/bus/faults";
import { matchesSelector } from "@picket/kube";
import { picket } from "@picket/proto/history";
import { type Alert, type AlertEnding, type AlertSeverity, type Notice, SEVERITIES } from "../alerts/alert.ts";
import { type DeclaredReceiver, selects } from "../declared/objects.ts";
import type { RecordedTarget } from "../history/recorded-target.ts";
import { firingNotice, type NoticeSettings, resolvedNotice } from "./notices.ts";

export type Delivery = Omit<picket.v1.Delivery, "resolved" | "superseded"> & {
  firing: Notice;
  resolved?: Notice;
  superseded?: Notice;
};

/** A notification that has waited this long is given up, and so is all that a deleted Receiver was owed. */
const GIVE_UP_AFTER_MS = 86_400_000;
const MAX_PER_RECEIVER = 1000;

export interface OutboxView {
  readonly alerts: readonly Alert[];
  readonly receivers: readonly DeclaredReceiver[];
  /** Whether a Receiver that is missing has been deleted, and not just not been read yet. */
  readonly areReceiversKnown: boolean;
  /** Whether alerts that are about no target are held. */
  readonly isAllInMaintenance: boolean;
  /** How many more alerts there is room to store. */
  readonly room: number;
  /** How many of them may be for Receivers of one namespace. */
  readonly roomForTeams: number;
  endingOf?(firing: Notice, receiver: DeclaredReceiver): AlertEnding | undefined;
}

export function deliveryKeyOf({ receiver, firing }: Pick<Delivery, "receiver" | "firing">): string {
  return `delivery.${hash("sha256", `${receiver} ${firing.key}`, "base64url").slice(0, 22)}`;
}

/** The notice of a delivery that is to be sent next. It is undefined while its alert lasts and has been told. */
export function nextNoticeOf({ isFiringSent, firing, resolved }: Delivery): Notice | undefined {
  return isFiringSent ? resolved || undefined : firing;
}

/** What each Receiver has been told and is still owed. It compares that with the alerts, and does no I/O. */
export class NoticeOutbox {
  readonly #settings: NoticeSettings;
  /** By Receiver, then by the alert's key. */
  readonly #deliveries = new Map<string, Map<string, Delivery>>();
  /** By their keys in the store. Undefined stands for one that is done. */
  readonly changed = new Map<string, Delivery | undefined>();
  /** The Receivers that are not told of some alerts, for want of room. */
  readonly #overflow = new Set<DeclaredReceiver>();
  readonly #onGivenUp: (delivery: Delivery) => void;

  constructor(stored: Iterable<Delivery>, settings: NoticeSettings, onGivenUp: (delivery: Delivery) => void) {
    this.#settings = settings;
    this.#onGivenUp = onGivenUp;
    for (const delivery of stored) this.#set(delivery);
    this.changed.clear();
  }

  get faults(): Fault[] {
    return [...this.#overflow].map(({ namespace, name }) => {
      const detail = `it has more alerts than Picket keeps track of (${MAX_PER_RECEIVER}); the rest are told as others end`;
      return { kind: "Receiver", namespace, name, reason: "too_many_alerts", detail };
    });
  }

  of(receiver: string): Delivery[] {
    return [...(this.#deliveries.get(receiver)?.values() ?? [])];
  }

  update(view: OutboxView, nowMs: number): void {
    let added = 0;
    const alertsByKey = new Map(view.alerts.map((alert) => [alert.key, alert]));
    this.#overflow.clear();
    // Those of the platform go first, so that teams cannot take their room.
    for (const receiver of view.receivers.toSorted((a, b) => Number(b.isGlobal) - Number(a.isGlobal))) {
      const room = receiver.isGlobal ? view.room : view.roomForTeams;
      for (const alert of view.alerts) {
        const heard = heardBy(receiver, alert);
        if (!heard) continue;
        const told = heard.filter(({ row }) => !row.maintenance);
        if (alert.isHeld || (heard.length > 0 ? told.length === 0 : view.isAllInMaintenance)) continue;
        const own = this.#deliveries.get(receiver.id);
        const isNew = !own?.has(alert.key);
        const isRefused = isNew && (added >= room || (own?.size ?? 0) >= MAX_PER_RECEIVER);
        if (isRefused) this.#overflow.add(receiver);
        else this.#fire(receiver, alert, told, nowMs);
        added += Number(isNew && !isRefused);
      }
      for (const delivery of this.of(receiver.id)) {
        const alert = alertsByKey.get(delivery.firing.key);
        const lasts = alert !== undefined && stillConcerns(receiver, alert, delivery.firing);
        if (!lasts && !delivery.resolved) this.#resolve(delivery, receiver, view, nowMs);
      }
    }
    if (view.areReceiversKnown) this.#giveUpOld(new Set(view.receivers.map(({ id }) => id)), nowMs);
  }

  /** The delivery may have changed while its notice was on its way. */
  markSent(delivery: Delivery, notice: Notice): void {
    if (notice === delivery.resolved) {
      this.#delete(delivery);
      return;
    }
    delivery.isFiringSent = notice === delivery.firing;
    delivery.superseded = delivery.isFiringSent ? undefined : endOf(notice, delivery.queuedMs);
    this.#set(delivery);
  }

  /** An alert is told once, and again only if it becomes more severe. */
  #fire(receiver: DeclaredReceiver, alert: Alert, told: readonly RecordedTarget[], nowMs: number): void {
    const delivery = this.#deliveries.get(receiver.id)?.get(alert.key);
    const isWorse = SEVERITIES.indexOf(alert.severity) > SEVERITIES.indexOf(delivery?.firing.severity as AlertSeverity);
    if (delivery && !isWorse && !delivery.resolved) return;
    const next = delivery ?? (new picket.v1.Delivery({ receiver: receiver.id }) as Delivery);
    next.resolved = undefined;
    if (isWorse) {
      if (next.isFiringSent) next.superseded = endOf(next.firing, nowMs);
      next.firing = firingNotice(alert, told, receiver, this.#settings, nowMs);
      next.isFiringSent = false;
      next.queuedMs = nowMs;
    }
    this.#set(next);
  }

  #resolve(delivery: Delivery, receiver: DeclaredReceiver, { endingOf }: OutboxView, nowMs: number): void {
    const ending = endingOf?.(delivery.firing, receiver) ?? { endMs: nowMs };
    delivery.resolved = resolvedNotice(delivery.firing, ending);
    if (delivery.isFiringSent) delivery.queuedMs = nowMs;
    this.#set(delivery);
  }

  #giveUpOld(receivers: ReadonlySet<string>, nowMs: number): void {
    for (const receiver of [...this.#deliveries.keys()]) {
      for (const delivery of this.of(receiver)) {
        // What still fires is never given up while there is someone to tell.
        const isOver = delivery.resolved || !receivers.has(receiver);
        if (!isOver || nowMs - delivery.queuedMs < GIVE_UP_AFTER_MS) continue;
        this.#delete(delivery);
        if (nextNoticeOf(delivery)) this.#onGivenUp(delivery);
      }
    }
  }

  #set(delivery: Delivery): void {
    const own = this.#deliveries.get(delivery.receiver) ?? new Map<string, Delivery>();
    this.#deliveries.set(delivery.receiver, own.set(delivery.firing.key, delivery));
    this.changed.set(deliveryKeyOf(delivery), delivery);
  }

  #delete(delivery: Delivery): void {
    const own = this.#deliveries.get(delivery.receiver);
    own?.delete(delivery.firing.key);
    if (own?.size === 0) this.#deliveries.delete(delivery.receiver);
    this.changed.set(deliveryKeyOf(delivery), undefined);
  }
}

function endOf(notice: Notice, endMs: number): Notice {
  return new picket.v1.Notice({ ...notice, details: [], targets: [], targetCount: 0, endMs });
}

/** The alert's targets that the Receiver may know of and asks for. It is undefined if the alert is not for it. */
function heardBy({ isGlobal, namespace, spec }: DeclaredReceiver, alert: Alert): readonly RecordedTarget[] | undefined {
  const { selector } = spec;
  const labels = { alertname: alert.name, severity: alert.severity };
  if (alert.targets.length === 0) return isGlobal && matchesSelector(selector ?? {}, labels) ? [] : undefined;
  const heard = alert.targets.filter(
    (target) => (isGlobal || target.row.namespace === namespace) && selects(selector, target, labels),
  );
  return heard.length > 0 ? heard : undefined;
}

/** An alert is not over because its severity has changed, or because its target is between two versions of its check. */
function stillConcerns(receiver: DeclaredReceiver, alert: Alert, { name, severity }: Notice): boolean {
  const isBetweenChecks = ({ checks, row }: RecordedTarget): boolean =>
    checks.size === 0 && (receiver.isGlobal || row.namespace === receiver.namespace);
  const asTold = { ...alert, name, severity: severity as AlertSeverity };
  return alert.targets.some(isBetweenChecks) || [alert, asTold].some((one) => heardBy(receiver, one));
}
