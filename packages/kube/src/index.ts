export { ApiError, isStatus, Kube, type PatchType, type RequestOptions } from "./client.ts";
export { CRD_REVISION, installCrd, upgradeCrd } from "./crd.ts";
export { EventRecorder, type ObjectEvent, type ObjectReference } from "./events.ts";
export { Informer, type InformerOptions } from "./informer.ts";
export { type Election, whileLeading } from "./leader.ts";
export { WorkQueue } from "./queue.ts";
export { type KubeObject, keyOf, type ObjectMeta, pathOf, RESOURCES, type Resource } from "./resources.ts";
export { type LabelSelector, matchesSelector, parseSelector, SelectorError } from "./selector.ts";
