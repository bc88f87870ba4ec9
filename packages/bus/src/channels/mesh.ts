import { picket } from "@picket/proto/mesh";
import type { Bus } from "../bus.ts";
import { nameIn } from "../names.ts";
import { refuseServerAnswer } from "../server-answers.ts";
import { subscribe } from "../subscribe.ts";

/** mesh.proto describes the fields of these. */
export type MeshPlanTarget = Pick<picket.v1.MeshTarget, "path" | "address" | "port">;
export type MeshReport = Pick<picket.v1.MeshReport, "planVersion" | "states" | "roundTripsMs">;
export type JudgedCondition = Pick<picket.v1.MeshConditions.Condition, "type" | "status" | "reason" | "message">;

export interface MeshPlan {
  readonly version: string;
  readonly targets: readonly MeshPlanTarget[];
}

export interface JudgedNodes {
  readonly judge: string;
  readonly byNode: ReadonlyMap<string, readonly JudgedCondition[]>;
}

/** The conditions are sent this often, and whenever they change. */
export const CONDITIONS_EVERY_MS = 10_000;
const ALL_NODES = "all";

/** Sends once, unacknowledged. While the bus is away nothing is kept, since a later message replaces this one. */
function publish(bus: Bus, channel: string, name: string, bytes: Uint8Array): void {
  try {
    bus.link?.nc.publish(bus.names.subject(channel, name), bytes);
  } catch (error) {
    bus.drop(channel, "unsent", error);
  }
}

/** A service does its other work without the mesh, as on a NATS server whose users are from an earlier release. */
function read<T>(
  bus: Bus,
  { channel, name }: { channel: string; name?: string },
  decode: (bytes: Uint8Array) => T,
  onMessage: (message: T, name: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const receive = (subject: string, data: Uint8Array): void => {
    const message = bus.decode(channel, () => decode(refuseServerAnswer(data)));
    if (message) onMessage(message, nameIn(subject));
  };
  const subject = name === undefined ? bus.names.subjects(channel) : bus.names.subject(channel, name);
  return subscribe(bus, `reading ${channel}`, subject, receive, signal, { isOptional: true });
}

export function publishMeshReport(bus: Bus, node: string, report: MeshReport): void {
  publish(bus, "mesh-reports", node, picket.v1.MeshReport.encode(report).finish());
}

export function readMeshReports(
  bus: Bus,
  onReport: (report: MeshReport, node: string) => void,
  signal: AbortSignal,
): Promise<void> {
  return read(bus, { channel: "mesh-reports" }, (bytes) => picket.v1.MeshReport.decode(bytes), onReport, signal);
}

export function publishMeshPlan(bus: Bus, node: string, { version, targets }: MeshPlan): void {
  publish(bus, "mesh-plans", node, picket.v1.MeshPlan.encode({ version, targets: [...targets] }).finish());
}

export function readMeshPlans(
  bus: Bus,
  node: string,
  onPlan: (plan: MeshPlan) => void,
  signal: AbortSignal,
): Promise<void> {
  return read(bus, { channel: "mesh-plans", name: node }, (bytes) => picket.v1.MeshPlan.decode(bytes), onPlan, signal);
}

export function publishMeshConditions(bus: Bus, { judge, byNode }: JudgedNodes): void {
  const groups = new Map<string, { nodes: string[]; conditions: JudgedCondition[] }>();
  for (const [node, conditions] of byNode) {
    // Nearly all nodes have the same conditions, whose reasons and messages follow from the status unless it is True.
    const key = conditions.map(({ status }) => (status === "True" ? node : status)).join();
    const group = groups.get(key) ?? { nodes: [], conditions: [...conditions] };
    group.nodes.push(node);
    groups.set(key, group);
  }
  const bytes = picket.v1.MeshConditions.encode({ judge, groups: [...groups.values()] }).finish();
  publish(bus, "mesh-conditions", ALL_NODES, bytes);
}

export function readMeshConditions(
  bus: Bus,
  onJudged: (judged: JudgedNodes) => void,
  signal: AbortSignal,
): Promise<void> {
  const decode = (bytes: Uint8Array): JudgedNodes => {
    const { judge, groups } = picket.v1.MeshConditions.decode(bytes);
    const byNode = new Map<string, readonly JudgedCondition[]>();
    for (const { nodes, conditions } of groups) {
      const plain = conditions.map(({ type, status, reason, message }) => ({ type, status, reason, message }));
      for (const node of nodes) byNode.set(node, plain);
    }
    return { judge, byNode };
  };
  return read(bus, { channel: "mesh-conditions" }, decode, onJudged, signal);
}
