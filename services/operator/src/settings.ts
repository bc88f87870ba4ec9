import type { NamespaceLimit } from "./namespace-usage.ts";

/** What, beside the Probe itself, decides its checks. */
export interface ProbeSettings {
  /** Prometheus's global `scrape_interval`. */
  readonly scrapeIntervalMs: number;
  /** Prometheus's global `scrape_timeout`. */
  readonly scrapeTimeoutMs: number;
  /** The location for each `prober.url`, in lower case. When it is empty, every Probe runs in the default location. */
  readonly locations: ReadonlyMap<string, string>;
  readonly jobPrefix: string;
  /** A label that always has the Probe's namespace, unless that is `ownNamespace`. */
  readonly enforcedNamespaceLabel?: string;
  /** This cluster's name, which a list of locations may use. */
  readonly cluster?: string;
  /**
   * Picket's namespace, when Probes come from a cluster. A Probe of any other namespace needs a grant to use a module
   * that holds a credential.
   */
  readonly ownNamespace?: string;
  /** The namespaces besides Picket's whose Probes may speak for any namespace, and have no limits as a whole. */
  readonly platformNamespaces?: ReadonlySet<string>;
  readonly namespaceLimits?: readonly NamespaceLimit[];
}

/** Whether the Probes of this namespace must keep to it, and to its limits. Those in files never must. */
export function isTeamNamespace(namespace: string, { ownNamespace, platformNamespaces }: ProbeSettings): boolean {
  return ownNamespace !== undefined && namespace !== ownNamespace && !platformNamespaces?.has(namespace);
}

/** The mend for a team's Probe that reaches beyond its namespace, if that is meant. */
export function howToWiden(namespace: string): string {
  return `to let it speak for others, start the operator with ${namespace} in --platform-namespace`;
}

/** Where the manifests put Picket. */
export const USUAL_NAMESPACE = "picket";

export const DEFAULT_SETTINGS: ProbeSettings = {
  scrapeIntervalMs: 30_000,
  scrapeTimeoutMs: 10_000,
  locations: new Map(),
  jobPrefix: "",
};

/** Those of the operator as the manifests install it. */
export const INSTALLED_SETTINGS: ProbeSettings = {
  ...DEFAULT_SETTINGS,
  ownNamespace: USUAL_NAMESPACE,
  platformNamespaces: new Set(["monitoring"]),
};
