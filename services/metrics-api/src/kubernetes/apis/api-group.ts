import type { IncomingMessage, ServerResponse } from "node:http";
import type { ReviewedAction } from "../access/reviews.ts";
import type { ResourcePath } from "../path.ts";

/** A request that RBAC has allowed. */
export interface MetricsApiRequest {
  readonly path: ResourcePath;
  readonly query: URLSearchParams;
  /** The version of meta.k8s.io, when the client wants a Table. */
  readonly table: string | undefined;
  /** Aborts when the client leaves. */
  readonly signal: AbortSignal;
  readonly isWatch: boolean;
  readonly username: string;
  /** Whether the caller has a further right. */
  may(action: ReviewedAction): Promise<boolean>;
  /** These two are for a reply that is no single JSON body. */
  readonly incoming: IncomingMessage;
  readonly response: ServerResponse;
}

export interface ApiResource {
  readonly name: string;
  readonly singularName?: string;
  readonly namespaced: boolean;
  readonly kind: string;
  readonly verbs: readonly string[];
}

export interface MetricsApiGroup {
  readonly name: string;
  /** The preferred one first. */
  readonly versions: readonly string[];
  readonly hasTables: boolean;
  readonly hasWatches?: boolean;
  /** The flags that shape its answers. Bootstrap moves a group only to replicas that have them too. */
  readonly settings?: readonly string[];
  /** Never empty, and never waits for data: clients take an empty list for a broken API. */
  resources(): ApiResource[];
  /** The body of the reply. It is undefined if the group has replied by itself. Throws HttpError. */
  read(request: MetricsApiRequest): object | Promise<object | undefined>;
}

// The bodies of discovery.

function versionsOf({ name, versions }: MetricsApiGroup): object {
  const listed = versions.map((version) => ({ groupVersion: `${name}/${version}`, version }));
  return { name, versions: listed, preferredVersion: listed[0] };
}

export function describeGroups(groups: readonly MetricsApiGroup[]): object {
  return { kind: "APIGroupList", apiVersion: "v1", groups: groups.map(versionsOf) };
}

export function describeGroup(group: MetricsApiGroup): object {
  return { kind: "APIGroup", apiVersion: "v1", ...versionsOf(group) };
}

export function describeVersion(group: MetricsApiGroup, version: string): object {
  const resources = group.resources().map(({ name, ...rest }) => ({ name, singularName: "", ...rest }));
  return { kind: "APIResourceList", apiVersion: "v1", groupVersion: `${group.name}/${version}`, resources };
}
