import type { Diagnostic, Document, Path } from "@picket/documents";

/** These are the reasons of Events and of `picket_operator_probe_reports`. An error means that something is not probed. */
const SEVERITIES = {
  InvalidProbe: "error",
  InvalidTarget: "error",
  InvalidSeries: "error",
  DuplicateSeries: "error",
  UnknownModule: "error",
  ModuleNotGranted: "error",
  TooManyTargets: "error",
  NamespaceLimit: "error",
  DiscoveryFailed: "error",
  LeftAlone: "warning",
  IgnoredField: "warning",
  NoTargets: "warning",
} as const;

export type NoteReason = keyof typeof SEVERITIES;

/** A note with its file and line. */
export interface ProbeDiagnostic extends Diagnostic {
  readonly reason: NoteReason;
}

/** Something that a Probe's author should know about one of its fields. */
export interface ProbeNote {
  readonly reason: NoteReason;
  readonly path: Path;
  readonly message: string;
  /** Whether it is about a target that passes one of Picket's limits. */
  readonly isLimit?: true;
}

/** Records a mistake that makes the Probe invalid. */
export type RefuseProbe = (path: Path, message: string) => void;

export const snakeCase = (name: string): string => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();

export function locate(document: Document, { reason, path, message }: ProbeNote): ProbeDiagnostic {
  return { ...document.diagnose(path, message, SEVERITIES[reason]), reason };
}

/** Abridges the notes, and finds the line of each. */
export function diagnose(document: Document, notes: readonly ProbeNote[]): ProbeDiagnostic[] {
  return abridge(notes).map((note) => locate(document, note));
}

const MAX_PER_REASON = 10;

/** Drops repeats, lists the first few notes of each reason, and counts the rest. */
export function abridge(notes: readonly ProbeNote[]): ProbeNote[] {
  const byReason = new Map<NoteReason, Map<string, ProbeNote>>();
  for (const note of notes) {
    const distinct = byReason.get(note.reason) ?? new Map<string, ProbeNote>();
    byReason.set(note.reason, distinct.set(JSON.stringify([note.path, note.message]), note));
  }
  return [...byReason].flatMap(([reason, distinct]) => {
    const listed = [...distinct.values()].slice(0, MAX_PER_REASON);
    const more = distinct.size - listed.length;
    return more === 0 ? listed : [...listed, { reason, path: ["spec"], message: `and ${more} more of the same kind` }];
  });
}
