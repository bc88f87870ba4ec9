export { type KubeObject, keyOf, type ObjectMeta, pathOf, RESOURCES, type Resource } from "@picket/kinds/resources";
export { type CacheDefinition, Caches } from "./caches.ts";
export { ApiError, FIELD_MANAGER, ignoreStatus, isStatus, Kube, type RequestOptions } from "./client.ts";
export { whileLeading } from "./election.ts";
export { EventRecorder, type ObjectEvent, type ObjectReference, shortenMessage, storeEvent } from "./events.ts";
export { Informer } from "./informer.ts";
export { WorkQueue } from "./queue.ts";
export { type LabelSelector, matchesSelector, parseSelector, SelectorError } from "./selector.ts";
