import type { ResourcePath } from "../path.ts";

/** A request that RBAC has allowed. */
export interface ApiRequest {
  readonly path: ResourcePath;
  readonly query: URLSearchParams;
  /** The version of meta.k8s.io, when the client wants a Table. */
  readonly table: string | undefined;
  /** Aborts when the client leaves. */
  readonly signal: AbortSignal;
}

export interface ApiResource {
  readonly name: string;
  readonly namespaced: boolean;
  readonly kind: string;
  readonly verbs: readonly string[];
}

export interface ApiGroup {
  readonly name: string;
  /** The preferred one first. */
  readonly versions: readonly string[];
  readonly hasTables: boolean;
  /** Never empty, and never waits for data: clients take an empty list for a broken API. */
  resources(): ApiResource[];
  /** The body of the reply. Throws StatusError. */
  read(request: ApiRequest): object | Promise<object>;
}
