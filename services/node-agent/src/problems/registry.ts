import type { ProblemCondition, ProblemCounter, ProblemEvent, ProblemGauge } from "@picket/bus/problems";
import { type ConditionSpec, clip, type Observation, type RuleOrigin } from "./observation.ts";

/** This is an event before the spool has numbered it. */
export type EventReport = Omit<ProblemEvent, "bootId" | "run" | "sequence">;
export type EventDetails = Pick<EventReport, "reason" | "message"> & Partial<EventReport>;

/** A rule writes its observations of one condition through this. */
export interface ObservationWriter {
  /** Returns the condition as it stands, which just after a restart is as it stood before. */
  current(): ProblemCondition | undefined;
  write(observation: Observation, options?: { announceMessage?: boolean }): void;
}

export interface ProblemListener {
  /** `isRepeat` means that a problem that has been reported still stands. */
  onReport(report: EventReport, isRepeat: boolean): void;
  /** A condition's status or reason has changed. */
  onTransition(): void;
}

interface RuleState {
  readonly origin: RuleOrigin;
  observation: Observation | undefined;
}

interface ConditionState {
  readonly spec: ConditionSpec;
  readonly rules: [RuleState, ...RuleState[]];
  /** These are the reasons that have a gauge. */
  readonly reasons: Set<string>;
  condition: ProblemCondition | undefined;
  /** The last event about it said True or Unknown, so its return to False gets an event too. */
  troubled: boolean;
}

/** Holds the node's conditions and counters. Where rules share a condition, any True wins, and then any Unknown. */
export class ProblemRegistry {
  readonly #conditions = new Map<string, ConditionState>();
  readonly #counters = new Map<string, number>();
  readonly #earlier: readonly ProblemCondition[];
  readonly #listener: ProblemListener;
  readonly #startedAtMs = Date.now();

  /** `earlier` are the conditions from before a restart. Each stands until its rules have looked again. */
  constructor(earlier: readonly ProblemCondition[], listener: ProblemListener) {
    this.#earlier = earlier;
    this.#listener = listener;
  }

  /** The first to declare a type gives its healthy wording. `reasons` are the problems that this rule can find. */
  declareCondition(origin: RuleOrigin, spec: ConditionSpec, reasons: readonly string[]): ObservationWriter {
    const rule: RuleState = { origin, observation: undefined };
    const condition = this.#earlier.find(({ type }) => type === spec.type);
    const known = this.#conditions.get(spec.type);
    known?.rules.push(rule);
    const troubled = condition?.status === "True";
    const state = known ?? { spec, rules: [rule], reasons: new Set<string>(), condition, troubled };
    this.#conditions.set(spec.type, state);
    if (origin.metrics) for (const reason of [state.spec.reason, ...reasons]) state.reasons.add(reason);
    for (const reason of reasons) this.declareEvent(origin, reason);
    return {
      current: () => state.condition,
      write: (observation, options) => {
        rule.observation = observation;
        this.#combine(state, options?.announceMessage ?? false);
      },
    };
  }

  /** Starts the reason's counter at 0. */
  declareEvent(origin: RuleOrigin, reason: string): void {
    this.#count(origin, reason, 0);
  }

  /** Reports an event. By default it is a Warning, at the present time. */
  report(origin: RuleOrigin, details: EventDetails, { isRepeat = false } = {}): void {
    this.#count(origin, details.reason, 1);
    this.#emit(origin, details, isRepeat);
  }

  /** It is true once every rule has written an observation. */
  get complete(): boolean {
    return [...this.#conditions.values()].every(({ rules }) => rules.every(({ observation }) => observation));
  }

  conditions(): ProblemCondition[] {
    const pending = { status: "Unknown", reason: "NotYetChecked", message: "the first check has not ended" } as const;
    return [...this.#conditions.values()].map(
      ({ spec, rules, condition }) =>
        condition ?? { type: spec.type, ...pending, transitionMs: this.#startedAtMs, source: rules[0].origin.source },
    );
  }

  counters(): ProblemCounter[] {
    return [...this.#counters].map(([reason, value]) => ({ reason, value }));
  }

  gauges(): ProblemGauge[] {
    return [...this.#conditions].flatMap(([type, { reasons, condition }]) =>
      [...reasons].map((reason) => ({
        type,
        reason,
        value: Number(condition?.status === "True" && condition.reason === reason),
      })),
    );
  }

  #combine(state: ConditionState, announceMessage: boolean): void {
    const { spec, condition: before } = state;
    const deciding = decidingRule(state);
    if (!deciding?.observation) return;
    const { status, reason = spec.reason } = deciding.observation;
    const message = clip(deciding.observation.message ?? spec.message);
    const transitionMs = before?.status === status ? before.transitionMs : Date.now();
    state.condition = { type: spec.type, status, reason, message, transitionMs, source: deciding.origin.source };

    const changed = before?.status !== status || before.reason !== reason;
    if (!changed && !(announceMessage && status === "True" && before.message !== message)) return;
    if (changed && status === "True") this.#count(deciding.origin, reason, 1);
    // A condition that starts as False or Unknown makes no event.
    const lostSight = status === "Unknown" && before !== undefined && before.status !== "Unknown";
    if (status === "True" || lostSight || (status === "False" && state.troubled)) {
      state.troubled = status !== "False";
      const text = describeChange(before, state.condition);
      this.#emit(deciding.origin, { reason, message: text, warning: status === "True", condition: spec.type });
    }
    this.#listener.onTransition();
  }

  #count({ metrics }: RuleOrigin, reason: string, amount: number): void {
    if (metrics) this.#counters.set(reason, (this.#counters.get(reason) ?? 0) + amount);
  }

  #emit({ source }: RuleOrigin, details: EventDetails, isRepeat = false): void {
    const { reason, timeMs = Date.now(), warning = true, condition = "" } = details;
    const { namespace = "", pod = "", podUid = "", container = "" } = details;
    const message = clip(details.message);
    const owner = { namespace, pod, podUid, container };
    this.#listener.onReport({ timeMs, source, warning, reason, message, count: 1, condition, ...owner }, isRepeat);
  }
}

/** An event is read long after it happened, so it tells what changed and makes no claim about the present. */
function describeChange(before: ProblemCondition | undefined, { type, status, message }: ProblemCondition): string {
  if (status !== "False") return `Node condition ${type} became ${status}: ${clip(message, 800)}`;
  if (before?.status !== "True") return `Node condition ${type} could be checked again, and was absent`;
  return `Node condition ${type} recovered from ${before.reason}: ${clip(before.message, 800)}`;
}

/** Returns undefined while a rule that has written nothing yet could still change the status. */
function decidingRule({ rules, condition }: ConditionState): RuleState | undefined {
  const failing = rules.filter(({ observation }) => observation?.status === "True");
  // The standing reason is kept, so that two failing rules do not take turns.
  const standing = failing.find(({ observation }) => observation?.reason === condition?.reason);
  if (standing) return standing;
  const waiting = rules.some(({ observation }) => !observation);
  if (waiting) return condition?.status === "True" ? undefined : failing[0];
  return failing[0] ?? rules.find(({ observation }) => observation?.status === "Unknown") ?? rules[0];
}
