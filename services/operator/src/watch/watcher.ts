import type { CheckOwner } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import { type Diagnostic, type Document, documentOf } from "@picket/documents";
import { type Informer, type KubeObject, keyOf, type Resource } from "@picket/kube";
import type { Task } from "@picket/service/tasks";
import type { FindTargets } from "../discovery.ts";
import { detailOf } from "../reports.ts";

/** Follows Probes and routes, in a cluster or in files, and tells a ProbeReconciler of each change. */
export interface ProbeWatcher {
  /** Whether the first reading is over. */
  readonly loaded: boolean;
  /** How many files, objects or watches cannot be read at present. */
  readonly errors: number;
  readonly findTargets: FindTargets;
  readonly run: Task;
}

export interface ClusterWatch {
  readonly resource: Resource;
  /** It is undefined for every namespace. */
  readonly namespace: string | undefined;
  readonly informer: Informer<KubeObject>;
}

export function documentFor(object: KubeObject): Document {
  return documentOf(object, `${object.kind} ${keyOf(object.metadata)}`);
}

export function routeFault(route: CheckOwner, error: Diagnostic): Fault {
  return { ...route, reason: "invalid_route", field: error.field, detail: detailOf(error) };
}
