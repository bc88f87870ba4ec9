// The JSON API as the Kubernetes API server passes it on.

export const STATUS_GROUP = "status.picket.dev";
export const STATUS_VERSION = "v1alpha1";

/** The body of the route `access`, which says what the other routes show this caller. */
export interface AccessJson {
  /** Whether they answer as on metrics-api's own port, with nodes, faults and every namespace. */
  readonly everything: boolean;
  /** The only one that they show. It is absent for all. */
  readonly namespace?: string;
  readonly incidents: boolean;
  readonly healthChecks: boolean;
}

/** Where the API server has `/api/v1/ROUTE`. It takes the right to list the resource in that path. */
export function statusApiPath(route: string, namespace: string | undefined, query: URLSearchParams): string {
  const scope = namespace === undefined ? "" : `namespaces/${encodeURIComponent(namespace)}/`;
  const resource = route === "incidents" || route === "incident" ? "incidents" : "targets";
  const parameters = new URLSearchParams(query);
  parameters.set("api", route);
  return `/apis/${STATUS_GROUP}/${STATUS_VERSION}/${scope}${resource}?${parameters}`;
}

/** What `picket open` tells the page, in a `meta` element of this name. */
export const VIEWER_META = "picket-viewer";

export interface PageViewer extends AccessJson {
  /** The kubeconfig's context. It is absent on metrics-api's own port. */
  readonly context?: string;
}
