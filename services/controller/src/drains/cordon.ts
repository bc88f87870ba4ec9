import type { Node } from "@picket/kinds/core";
import { DRAIN_ANNOTATION, formatRecord, recordedDrain } from "@picket/kinds/marks";
import { FIELD_MANAGER } from "@picket/kube";

// The nodes given here must come from the API server, since a cache drops the record of who wrote each field.

/** A merge patch of a Node. It fails with a 409 if the node has changed since it was read. */
export interface CordonPatch {
  readonly metadata: { readonly resourceVersion?: string; readonly annotations: Record<string, string | null> };
  readonly spec?: { readonly unschedulable: true | null };
}

/** A cordon that someone has lifted and set again is theirs, although Picket's record is still there. */
export function hasOwnCordon(node: Node): boolean {
  const isAnothers = node.metadata.managedFields?.some(
    ({ manager, fieldsV1 }) => manager !== FIELD_MANAGER && "f:unschedulable" in (fieldsV1?.["f:spec"] ?? {}),
  );
  return Boolean(node.spec?.unschedulable && recordedDrain(node)?.cordoned && !isAnothers);
}

/** One write cordons the node and records whose cordon it is. */
export function cordonPatch(node: Node, startedAtMs: number): CordonPatch {
  const isCordoned = Boolean(node.spec?.unschedulable);
  const record = formatRecord({ startedAtMs, cordoned: !isCordoned || hasOwnCordon(node) });
  const metadata = { resourceVersion: node.metadata.resourceVersion, annotations: { [DRAIN_ANNOTATION]: record } };
  return isCordoned ? { metadata } : { metadata, spec: { unschedulable: true } };
}

export function releasePatch(node: Node): CordonPatch {
  const metadata = { resourceVersion: node.metadata.resourceVersion, annotations: { [DRAIN_ANNOTATION]: null } };
  return hasOwnCordon(node) ? { metadata, spec: { unschedulable: null } } : { metadata };
}
