import type { Diagnostic, Document, Path } from "@picket/documents";

/** The reasons of Events, and of `picket_operator_probe_reports`. An error means that something is not probed. */
const SEVERITIES = {
  InvalidProbe: "error",
  InvalidTarget: "error",
  InvalidSeries: "error",
  DuplicateSeries: "error",
  UnknownModule: "error",
  ModuleNotGranted: "error",
  TooManyTargets: "error",
  DiscoveryFailed: "error",
  LeftAlone: "warning",
  IgnoredField: "warning",
  NoTargets: "warning",
} as const;

export type Reason = keyof typeof SEVERITIES;

/** Something that a Probe's author should know. */
export interface Note extends Diagnostic {
  readonly reason: Reason;
}

/** A note before its line is known. */
export interface Finding {
  readonly reason: Reason;
  readonly path: Path;
  readonly message: string;
  /** Set for a target that passes one of Picket's limits. */
  readonly isLimit?: true;
}

export function locate(document: Document, { reason, path, message }: Finding): Note {
  return { ...document.diagnose(path, message, SEVERITIES[reason]), reason };
}

const MAX_PER_REASON = 10;

/** Without repeats, and with the rest of a long run of one reason counted instead of listed. */
export function abridge(findings: readonly Finding[]): Finding[] {
  const byReason = new Map<Reason, Map<string, Finding>>();
  for (const finding of findings) {
    const distinct = byReason.get(finding.reason) ?? new Map<string, Finding>();
    byReason.set(finding.reason, distinct.set(JSON.stringify([finding.path, finding.message]), finding));
  }
  return [...byReason].flatMap(([reason, distinct]) => {
    const listed = [...distinct.values()].slice(0, MAX_PER_REASON);
    const more = distinct.size - listed.length;
    return more === 0 ? listed : [...listed, { reason, path: ["spec"], message: `and ${more} more of the same kind` }];
  });
}
