import { type EvidenceFact, groupBy } from "@picket/api";
import { hashOfNode } from "@picket/bus/node-history";
import { answerRecorder, type RecorderAnswer, type RecorderQuestion } from "@picket/bus/questions";
import { FAST_INTERVAL_MS } from "@picket/bus/results";
import { keyOf } from "@picket/kube";
import type { picket } from "@picket/proto/history";
import type { FailureCause } from "./causes/cause.ts";
import { factOfTrouble } from "./causes/evidence.ts";
import { causeOfNode, type NodeTrouble } from "./causes/node-troubles.ts";
import { faultsOfLocations } from "./faults/observed.ts";
import type { Platform, Sources } from "./platform.ts";
import { NodeStates } from "./problems/node-states.ts";
import { valuesOf } from "./resources/trends.ts";

// These limits keep an answer within one message.
const MAX_FACTS = 10;
const MAX_TEXT_LENGTH = 300;
const MAX_SICK_NODES = 500;
const MAX_SILENT_NODES = 2000;
/** A location is blind once this share of its targets has no fresh result. */
const BLIND_SHARE = 0.25;

/** Tells the recorder why targets fail and how the platform is. It keeps no copy of the cluster, so it must ask. */
export function addRecorderAnswers(platform: Platform, sources: Sources): void {
  const states = new NodeStates(platform, sources.problems.parts.own);
  const answer = ({ causes, usage, nodeStates }: RecorderQuestion): RecorderAnswer => {
    const error = sources.causes.unreadBecause();
    if (error) return { error };
    if (nodeStates) return states.answer(nodeStates.known);
    if (causes) return { diagnoses: diagnose(platform, sources, causes) };
    return usage ? { usage: sampleUsage(platform, sources) } : { outlook: outlookOf(platform, sources) };
  };
  platform.service.run((signal) => answerRecorder(platform.bus, answer, signal));
}

function diagnose(
  { clock }: Platform,
  { probes, causes }: Sources,
  question: picket.v1.CausesQuestion,
): picket.v1.Diagnosis.$Properties[] {
  return question.checks.flatMap((check, index) => {
    const target = probes.parts.own.findRow(check);
    if (target?.lastResult?.verdict !== "failure") return [];
    const { cause, facts, route } = causes.diagnose(
      probes.statusOf(target, clock.nowMs()),
      question.sinceMs[index] ?? 0,
    );
    return { check, ...toWire(cause, facts), route: cut(route) };
  });
}

function outlookOf({ clock, clusters }: Platform, { probes, problems }: Sources): picket.v1.Outlook.$Properties {
  const nowMs = clock.nowMs();
  const { agents } = problems.parts.own;
  const reports = agents.current();
  // A silent node stays as sick as it last was.
  const troubles = reports.flatMap(({ snapshot: { node, conditions }, storedAtMs }) =>
    conditions
      .filter(({ status }) => status === "True")
      .map(({ type, message, reason, transitionMs }): NodeTrouble => {
        return { node, claim: `has ${type}`, detail: message || reason, sinceMs: transitionMs || storedAtMs };
      }),
  );
  const sickNodes = [...groupBy(troubles, ({ node }) => node).values()].slice(0, MAX_SICK_NODES).map((ofNode) => {
    const latestFirst = ofNode.sort((a, b) => b.sinceMs - a.sinceMs).slice(0, 3);
    return toWire(causeOfNode(latestFirst[0] as NodeTrouble), latestFirst.map(factOfTrouble));
  });
  const heard = [...reports.map(({ snapshot: { node }, liveness }) => ({ node, liveness })), ...agents.missing()];
  const silentNodes = heard
    .filter(({ liveness }) => liveness === "silent")
    .slice(0, MAX_SILENT_NODES)
    .map(({ node }) => node);
  const { own } = probes.parts;
  const targets = [...own.targets()];
  const unserved = own.reported.canHear
    ? faultsOfLocations(
        targets.filter(({ check }) => !clusters.edgeAt(check.location)),
        own.probers(),
        nowMs,
      )
    : [];
  const blindSpots = unserved.map(({ detail }) => `No prober runs: ${detail}.`);
  // A slow target is stale for an hour after Picket has been off, and that needs nobody.
  const fast = targets
    .filter(({ check }) => check.intervalMs <= FAST_INTERVAL_MS)
    .map((target) => probes.statusOf(target, nowMs));
  for (const [location, statuses] of groupBy(fast, ({ target }) => target.check.location)) {
    const stale = statuses.filter(({ state }) => state === "stale");
    if (stale.length < BLIND_SHARE * statuses.length) continue;
    blindSpots.push(
      cut(
        `${stale.length} of ${statuses.length} targets in the location "${location}" have no result: ${stale[0]?.detail}.`,
      ),
    );
  }
  return { sickNodes, silentNodes, blindSpots: blindSpots.slice(0, MAX_FACTS) };
}

function sampleUsage({ clock }: Platform, { usage }: Sources): picket.v1.UsageSample.$Properties {
  const nodes = usage.own.store.machines(() => true);
  return { atMs: clock.nowMs(), nodes: nodes.map(({ name }) => hashOfNode(name)), values: nodes.flatMap(valuesOf) };
}

function toWire(cause: FailureCause, facts: readonly EvidenceFact[]): picket.v1.Diagnosis.$Properties {
  return {
    cause: { ...cause, name: cut(cause.name), text: cut(cause.text), key: cut(cause.key, 2 * MAX_TEXT_LENGTH) },
    facts: facts.slice(0, MAX_FACTS).map(({ kind, namespace, pod, node, at, text }) => {
      // A pod is stored as NAMESPACE/NAME, so that a tenant can be shown the facts of their own.
      const key = pod && keyOf({ namespace, name: pod });
      return { kind, pod: key, node, atMs: at ? Date.parse(at) : 0, text: cut(text) };
    }),
  };
}

/** A cut may leave half an emoji, which would make the answer undecodable. */
function cut(text: string, length = MAX_TEXT_LENGTH): string {
  return text.slice(0, length).toWellFormed();
}
