import { type Decisions, writeDecisions } from "@picket/bus/decisions";
import { type Fault, type FaultReport, writeFaults } from "@picket/bus/faults";
import type { LeaderWork } from "@picket/kube/lead";
import { runTogether, type Task, until, Wakeup } from "@picket/service/tasks";
import { NodeConditionWriter } from "./conditions/writer.ts";
import type { Controller } from "./controller.ts";
import { Drainer } from "./drains/drainer.ts";
import { DrainReport } from "./drains/report.ts";
import { relayEvents } from "./events/relay.ts";
import { NODE_CACHE } from "./nodes.ts";
import { ConditionHistory } from "./taints/history.ts";
import type { TaintPolicy } from "./taints/policy.ts";
import { followPolicy } from "./taints/policy-file.ts";
import { TaintReport } from "./taints/report.ts";
import { Tainter } from "./taints/tainter.ts";

/**
 * How long a new leader lets conditions catch up before it taints. A problem that ended while no one led still stands
 * on its Node, with its hold time run out.
 */
const HEAD_START_MS = 2000;

/**
 * Reports become Events and conditions, and conditions become taints and drains. The two steps meet only on the Node object, so
 * taints go on without the bus. With no `rulesFile` it only lifts the taints and cordons that Picket set earlier.
 */
export async function addNodeProblems(controller: Controller, rulesFile: string | undefined): Promise<LeaderWork> {
  const { service, caches, bus, clock, removal } = controller;
  // A standby watches the Nodes too, so that it can take over without listing them.
  const nodes = caches.get(NODE_CACHE);
  service.notReadyWhile(() => !nodes.synced && "the nodes have not been listed yet");

  const history = new ConditionHistory();
  nodes.onChange((name, after, before) => history.observe(name, after, before, Date.now()));

  const decided = new Wakeup();
  const faultChanged = new Wakeup();
  const report = new TaintReport(controller, () => decided.wake());
  // The right to change taints goes with the component that brings the rules. The removal account still has it.
  const lifter = rulesFile === undefined ? removal : undefined;
  const tainter = new Tainter(controller, history, report, lifter);
  const drains = new DrainReport(controller, () => {
    decided.wake();
    faultChanged.wake();
  });
  const drainer = new Drainer(controller, history, drains, lifter);
  let rulesFault: Fault | undefined;
  const onFault = (fault: Fault | undefined): void => {
    rulesFault = fault;
    faultChanged.wake();
  };
  const faults = (): FaultReport => ({
    faults: [...(rulesFault ? [rulesFault] : []), ...drains.faults, ...(removal?.faults ?? [])],
    complete: true,
  });
  const onPolicy = (policy: TaintPolicy): void => {
    tainter.setPolicy(policy);
    drainer.setPolicy(policy);
  };
  if (rulesFile !== undefined) await followPolicy(service, rulesFile, onPolicy, bus && onFault);

  let tasks: Task[] = [(signal) => tainter.run(signal), (signal) => drainer.run(() => false, signal)];
  if (bus && clock) {
    const connected = { ...controller, bus, clock };
    const conditions = new NodeConditionWriter(connected, () => decided.wake());
    tasks = [
      (signal) => conditions.run(signal),
      (signal) =>
        until(() => conditions.caughtUp, signal, { timeoutMs: HEAD_START_MS }).then(() => tainter.run(signal)),
      (signal) => drainer.run((node) => conditions.isInDoubt(node), signal),
      (signal) => drains.publishSteps(bus, signal),
      (signal) => relayEvents(connected, signal),
      (signal) => writeDecisions(bus, () => decisionsOf(report, drains, conditions.foreign), decided, signal),
      (signal) => writeFaults(bus, "controller", faults, faultChanged, signal),
    ];
  }
  const run: Task = async (signal) => {
    await until(() => nodes.synced, signal);
    await runTogether(tasks, signal);
  };
  return { run };
}

function decisionsOf(
  report: TaintReport,
  drains: DrainReport,
  foreign: ReadonlyMap<string, readonly string[]>,
): Decisions | undefined {
  const { status, decisions } = report;
  if (!status) return undefined;
  const controller = { ...status, drains: drains.status };
  if (!decisions) return { controller, nodes: undefined };
  const nodes = [...new Set([...decisions.keys(), ...drains.decisions.keys(), ...foreign.keys()])].map((node) => ({
    node,
    taints: decisions.get(node) ?? [],
    drain: drains.decisions.get(node),
    foreignConditions: foreign.get(node) ?? [],
  }));
  return { controller, nodes };
}
