/** An item of `/api/v1/clusters`. Fields are only ever added. */
export interface ClusterView {
  readonly name: string;
  /** "hub" or "edge". A cluster with no edges lists nothing. */
  readonly role: string;
  readonly connected: boolean;
  /** Absent on the hub, and until an edge has been reached. */
  readonly acceptsHubChecks?: boolean;
}
