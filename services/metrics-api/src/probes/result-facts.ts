import type { CertificateJson, PhaseJson } from "@picket/api";
import type { TargetResult } from "./target.ts";

// Reads a probe's phases, certificate and status code from the series of its result.

const PHASE_SERIES = /^probe_[a-z\d]+_duration_seconds$/;
/** The exporter's names, in the order in which they happen. */
const PHASES = ["resolve", "setup", "connect", "tls", "processing", "request", "check", "rtt", "transfer"];
const BROKEN_OFF = /^(?:timeout_|refused|unreachable|connection_closed|tls_handshake)/;

/**
 * Each is summed over redirects. The series leave out the phase in which a probe failed, and all of a TCP probe but its
 * lookup, so that time is given as `unfinished` and as `dialogue`.
 */
export function phasesOf(result: TargetResult): PhaseJson[] {
  const { layout, values, verdict, reason, durationMs } = result;
  const named = layout.series
    .flatMap(({ name, labels: { phase } }, at) =>
      phase && PHASE_SERIES.test(name) ? { phase, seconds: values[at] as number } : [],
    )
    .sort((a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase));
  const lookup = { phase: "resolve", seconds: valueIn(result, "probe_dns_lookup_time_seconds") ?? 0 };
  const phases = (named.length > 0 ? named : [lookup]).filter(({ seconds }) => seconds > 0);
  const seconds = Math.max(0, durationMs / 1000 - phases.reduce((sum, one) => sum + one.seconds, 0));
  if (verdict === "failure" && BROKEN_OFF.test(reason)) return [...phases, { phase: "unfinished", seconds }];
  return named.length > 0 ? phases : [...phases, { phase: "dialogue", seconds }];
}

export function expiryMsOf(result: TargetResult): number | undefined {
  const expiryMs = 1000 * (valueIn(result, "probe_ssl_earliest_cert_expiry") ?? Number.NaN);
  return Number.isNaN(new Date(expiryMs).getTime()) ? undefined : expiryMs;
}

export function certificateOf(result: TargetResult): CertificateJson | undefined {
  if (result.refusedCertificate) {
    const { expiryMs, subject, issuer, names, sha256 } = result.refusedCertificate;
    const expiresAt = new Date(expiryMs).toISOString();
    return { expiresAt, subject: readableName(subject), issuer: readableName(issuer), names, sha256 };
  }
  const expiryMs = expiryMsOf(result);
  if (expiryMs === undefined) return undefined;
  const labelsOf = (wanted: string) => result.layout.series.find(({ name }) => name === wanted)?.labels ?? {};
  const { subject, issuer, subjectalternative, fingerprint_sha256 } = labelsOf("probe_ssl_last_chain_info");
  return {
    expiresAt: new Date(expiryMs).toISOString(),
    subject: subject && readableName(subject),
    issuer: issuer && readableName(issuer),
    names: subjectalternative ? subjectalternative.split(",") : [],
    sha256: fingerprint_sha256,
    protocol: labelsOf("probe_tls_version_info").version,
  };
}

/** Series have names as Go writes them, with a backslash before a comma and the like. People need none. */
function readableName(name: string): string {
  return name.replace(/\\(.)/g, "$1");
}

/** 0 if no HTTP answer came. */
export function httpStatusOf(result: TargetResult): number {
  return valueIn(result, "probe_http_status_code") ?? 0;
}

function valueIn({ layout, values }: TargetResult, id: string): number | undefined {
  return values[layout.series.findIndex((series) => series.id === id)];
}
