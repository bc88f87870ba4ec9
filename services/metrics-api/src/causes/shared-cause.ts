import { groupBy } from "@picket/api";
import type { Check } from "@picket/bus/checks";
import { REASONS_OF_THE_PROBE } from "@picket/history/changes";
import { addressOf, type TargetAddress } from "@picket/kube/routing";
import type { TargetStatus } from "../probes/target.ts";
import { type FailureCause, type TargetFailure, wasNotReached } from "./cause.ts";

// The causes that show in probes' results alone: in one target's, or in what it has in common with others.

/** Failures that began within this of each other, and three intervals, began together. */
const TOGETHER_MS = 60_000;
/** A location is to blame if this many hosts and half of all became unreachable from it, or the larger number alone. */
const UNREACHABLE_HOSTS = { some: 5, many: 20 };
/** This many names do not vanish at once by themselves. */
const VANISHED_NAMES = 5;
const IP_IN_DETAIL = /\b\d+\.\d+\.\d+\.\d+\b|(?<=\[)[\da-f:]+(?=\])/;

const CERTIFICATE_CLAIMS: Readonly<Record<string, string>> = {
  certificate_expired: "has expired",
  certificate_not_yet_valid: "is not valid yet",
  certificate_untrusted: "is not trusted",
  certificate_wrong_name: "is for another name",
};

interface MeasuredTarget extends TargetAddress {
  readonly status: TargetStatus;
  /** The same for names that resolve to one address. */
  readonly machine: string;
}

/** A cause that the target's own result states, and that no state of its pods changes. */
export function statedCause({ target: { check }, state, reason, freshResult }: TargetStatus): FailureCause | undefined {
  const { namespace, name } = check.owner;
  if (state === "error" || REASONS_OF_THE_PROBE.has(reason)) {
    const probe = `${namespace}/${name}`;
    return {
      kind: "probe",
      name: probe,
      namespace,
      text: `the Probe ${probe} cannot be run as it is written`,
      key: `probe/${probe}`,
    };
  }
  const claim = CERTIFICATE_CLAIMS[reason];
  if (!claim) return undefined;
  const { host } = addressOfCheck(check);
  const certificate = freshResult?.refusedCertificate;
  const subject = certificate?.names[0] ?? host;
  return {
    kind: "certificate",
    name: subject,
    text: `the certificate of ${subject} ${claim}`,
    key: `certificate/${certificate?.sha256 ?? host}`,
  };
}

export function unknownCause({ target: { check } }: TargetStatus): FailureCause {
  const { host, port } = addressOfCheck(check);
  const key = `unknown/${check.owner.namespace}/${check.owner.name}/${host}:${port}`;
  return { kind: "unknown", name: "", text: "the cause is unknown", key };
}

/** Every target that has a fresh result, indexed by what it may share with others. */
export class MeasuredTargets {
  readonly #byGroup: ReadonlyMap<string, MeasuredTarget[]>;
  readonly #byLocation: ReadonlyMap<string, MeasuredTarget[]>;
  readonly #byMachine: ReadonlyMap<string, MeasuredTarget[]>;
  readonly #byEndpoint: ReadonlyMap<string, MeasuredTarget[]>;
  /** Thousands of failures ask the same questions, about the same few seconds. */
  readonly #answers = new Map<string, FailureCause | undefined>();

  constructor(statuses: readonly TargetStatus[]) {
    const all = statuses.filter(({ freshResult }) => freshResult).map(measuredOf);
    this.#byGroup = groupBy(all, ({ status }) => status.target.group ?? "");
    this.#byLocation = groupBy(all, ({ status }) => status.target.check.location);
    this.#byMachine = groupBy(all, ({ machine }) => machine);
    this.#byEndpoint = groupBy(all, endpointOf);
  }

  /** Other locations reach the target, and too few fail for it to be down. */
  partialCause({ target: { group, check } }: TargetStatus, failure: TargetFailure): FailureCause | undefined {
    const locations = group === undefined ? [] : (this.#byGroup.get(group) ?? []);
    const failing = locations.filter(({ status }) => status.state === "failing").length;
    if (failing >= check.quorum || !locations.some((other) => hasPassedSince(other, failure))) return undefined;
    const name = check.location;
    return { kind: "location", name, text: `only the location ${name} is affected`, key: `partial/${name}` };
  }

  sharedCause(status: TargetStatus, failure: TargetFailure): FailureCause | undefined {
    const own = measuredOf(status);
    const { location } = status.target.check;
    const moment = `${failure.reason} ${Math.floor(failure.sinceMs / 1000)} ${failure.intervalMs}`;
    const once = (question: string, find: () => FailureCause | undefined): FailureCause | undefined => {
      if (!this.#answers.has(`${question} ${moment}`)) this.#answers.set(`${question} ${moment}`, find());
      return this.#answers.get(`${question} ${moment}`);
    };
    if (isLookupFailure(failure))
      return once(`lookups ${location}`, () => this.#causeOfLookups(own, failure)) ?? causeOfName(own, failure);
    return (
      once(`location ${location}`, () => this.#causeOfLocation(location, failure)) ??
      once(`machine ${own.machine}`, () => this.#causeOfMachine(own, failure)) ??
      once(`endpoint ${endpointOf(own)}`, () => this.#causeOfEndpoint(own, failure))
    );
  }

  #causeOfLookups({ status }: MeasuredTarget, failure: TargetFailure): FailureCause | undefined {
    const { location } = status.target.check;
    const isDenial = failure.reason === "name_not_found";
    const alike = failedTogether(this.#byLocation.get(location), failure).filter(({ status: other }) => {
      return isLookupFailure(other) && (other.reason === "name_not_found") === isDenial;
    });
    if (countOf(alike, ({ host }) => host) < (isDenial ? VANISHED_NAMES : 2)) return undefined;
    const name = (!isDenial && IP_IN_DETAIL.exec(status.detail)?.[0]) || `of the location ${location}`;
    const text = `the name server ${name} ${isDenial ? "no longer knows several names" : "gives no answers"}`;
    return { kind: "name_server", name: name.replace("of the location ", ""), text, key: `name_server/${location}` };
  }

  #causeOfLocation(location: string, failure: TargetFailure): FailureCause | undefined {
    // A refusal is an answer, so the way there works.
    const isLost = (one: Pick<TargetFailure, "reason">): boolean => wasNotReached(one) && one.reason !== "refused";
    if (!isLost(failure)) return undefined;
    const all = this.#byLocation.get(location) ?? [];
    const lost = countOf(
      failedTogether(all, failure).filter(({ status }) => isLost(status)),
      ({ machine }) => machine,
    );
    const isWide =
      lost >= UNREACHABLE_HOSTS.many ||
      (lost >= UNREACHABLE_HOSTS.some && 2 * lost >= countOf(all, ({ machine }) => machine));
    const text = `many hosts became unreachable from the location ${location} at once`;
    return isWide ? { kind: "location", name: location, text, key: `location/${location}` } : undefined;
  }

  /** Several ports or names of one machine, none of which can be reached. */
  #causeOfMachine({ machine, host, status }: MeasuredTarget, failure: TargetFailure): FailureCause | undefined {
    const all = this.#byMachine.get(machine) ?? [];
    const failing = failedTogether(all, failure).filter((one) => wasNotReached(one.status));
    if (!wasNotReached(failure) || countOf(failing, endpointOf) < 2 || all.some((one) => hasPassedSince(one, failure)))
      return undefined;
    const name = countOf(failing, (one) => one.host) === 1 ? host : (IP_IN_DETAIL.exec(status.detail)?.[0] ?? host);
    return { kind: "host", name, text: `the host ${name} cannot be reached`, key: `host/${machine}` };
  }

  /** Several targets on one port of one host, none of which passes. */
  #causeOfEndpoint(own: MeasuredTarget, failure: TargetFailure): FailureCause | undefined {
    const name = endpointOf(own);
    const all = this.#byEndpoint.get(name) ?? [];
    const failing = countOf(failedTogether(all, failure), ({ status }) => status.target.check.task.target);
    if (failing < 2 || all.some((one) => hasPassedSince(one, failure))) return undefined;
    return { kind: "host", name, text: `every target on the host ${name} fails`, key: `host/${name}` };
  }
}

function addressOfCheck({ task }: Check): TargetAddress {
  return addressOf(task.target) ?? { host: task.target, port: 0, path: "" };
}

function measuredOf(status: TargetStatus): MeasuredTarget {
  const address = addressOfCheck(status.target.check);
  const { layout, values = [] } = status.freshResult ?? {};
  const addressHash = values[layout?.series.findIndex(({ id }) => id === "probe_ip_addr_hash") ?? -1];
  return { ...address, status, machine: addressHash ? `${addressHash}` : address.host };
}

function endpointOf({ host, port }: TargetAddress): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

function isLookupFailure({ reason }: Pick<TargetFailure, "reason">): boolean {
  return reason === "name_not_found" || reason === "resolver_error" || reason === "timeout_resolve";
}

function causeOfName({ host }: MeasuredTarget, { reason }: TargetFailure): FailureCause {
  const text = `the name server ${reason === "name_not_found" ? "does not know" : "gives no answer for"} ${host}`;
  return { kind: "name_server", name: host, text, key: `name/${host}` };
}

function hasPassedSince({ status: { state, freshResult } }: MeasuredTarget, { sinceMs }: TargetFailure): boolean {
  return state === "passing" && (freshResult?.atMs ?? 0) > sinceMs;
}

function failedTogether(
  all: readonly MeasuredTarget[] | undefined,
  { sinceMs, intervalMs }: TargetFailure,
): MeasuredTarget[] {
  const isTogether = ({ state, sinceMs: ownMs = 0 }: TargetStatus): boolean =>
    state === "failing" && Math.abs(ownMs - sinceMs) <= TOGETHER_MS + 3 * intervalMs;
  return all?.filter(({ status }) => isTogether(status)) ?? [];
}

function countOf(targets: readonly MeasuredTarget[], keyOf: (target: MeasuredTarget) => string): number {
  return new Set(targets.map(keyOf)).size;
}
