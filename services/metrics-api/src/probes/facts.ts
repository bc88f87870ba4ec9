import type { Reading } from "./target.ts";

// What a result's series say, for people.

const PHASE_SERIES = /^probe_(?:http|dns|grpc|icmp)_duration_seconds$/;
/** The exporter's names, in the order in which they happen. */
const PHASES = ["resolve", "setup", "connect", "tls", "processing", "request", "check", "rtt", "transfer"];

export interface PhaseJson {
  readonly phase: string;
  readonly seconds: number;
}

export interface CertificateJson {
  /** Of the certificate in the chain that expires first. The rest describes the target's own. */
  readonly expiresAt: string;
  readonly subject?: string;
  readonly issuer?: string;
  readonly names: readonly string[];
  readonly sha256?: string;
  readonly protocol?: string;
}

/** Each is summed over redirects. A TCP probe has series for its lookup only, and the rest is its `dialogue`. */
export function phasesOf(reading: Reading): PhaseJson[] {
  const phases = reading.layout.series.flatMap(({ name, labels: { phase } }, at) =>
    phase && PHASE_SERIES.test(name) ? { phase, seconds: reading.values[at] as number } : [],
  );
  if (phases.length > 0) return phases.sort((a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase));
  const resolve = valueIn(reading, "probe_dns_lookup_time_seconds");
  if (resolve === undefined) return [];
  return [
    { phase: "resolve", seconds: resolve },
    { phase: "dialogue", seconds: Math.max(0, reading.durationMs / 1000 - resolve) },
  ];
}

export function expiryMsOf(reading: Reading): number | undefined {
  const expiryMs = 1000 * (valueIn(reading, "probe_ssl_earliest_cert_expiry") ?? Number.NaN);
  return Number.isNaN(new Date(expiryMs).getTime()) ? undefined : expiryMs;
}

export function certificateOf(reading: Reading): CertificateJson | undefined {
  const expiryMs = expiryMsOf(reading);
  if (expiryMs === undefined) return undefined;
  const labelsOf = (wanted: string) => reading.layout.series.find(({ name }) => name === wanted)?.labels ?? {};
  const { subject, issuer, subjectalternative, fingerprint_sha256 } = labelsOf("probe_ssl_last_chain_info");
  return {
    expiresAt: new Date(expiryMs).toISOString(),
    subject,
    issuer,
    names: subjectalternative ? subjectalternative.split(",") : [],
    sha256: fingerprint_sha256,
    protocol: labelsOf("probe_tls_version_info").version,
  };
}

function valueIn({ layout, values }: Reading, id: string): number | undefined {
  return values[layout.series.findIndex((series) => series.id === id)];
}
