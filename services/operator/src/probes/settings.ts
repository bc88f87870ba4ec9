/** What, beside the Probe itself, decides its checks. */
export interface ProbeSettings {
  /** Prometheus's global `scrape_interval`. */
  readonly scrapeIntervalMs: number;
  /** Prometheus's global `scrape_timeout`. */
  readonly scrapeTimeoutMs: number;
  /** By lower-case `prober.url`. When it is empty, every Probe runs in the default location. */
  readonly locations: ReadonlyMap<string, string>;
  readonly jobPrefix: string;
  /** This cluster's name, which a list of locations may use. */
  readonly cluster?: string;
  /** Set when Probes come from a cluster. Those of any other namespace need a grant for a module with a credential. */
  readonly ownNamespace?: string;
}

/** Where the manifests put Picket. */
export const USUAL_NAMESPACE = "picket";

export const DEFAULT_SETTINGS: ProbeSettings = {
  scrapeIntervalMs: 30_000,
  scrapeTimeoutMs: 10_000,
  locations: new Map(),
  jobPrefix: "",
};
