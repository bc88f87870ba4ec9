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
  NoService: "warning",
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
  /** Whether it says that a target is for another exporter than blackbox. */
  readonly isOtherExporter?: true;
}

/** Records a mistake that makes the Probe invalid. */
export type RefuseProbe = (path: Path, message: string) => void;

export const snakeCase = (name: string): string => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();

/** Where a source other than a Probe has what a Probe has in these fields. `spec` stands for the whole. */
export type JobFields = Readonly<
  Record<"spec" | "targets" | "prober" | "module" | "metricRelabelings" | "targetLimit", Path>
>;

/** Planning names a Probe's fields. With `fields`, the diagnostic names those that the user wrote instead. */
export function locate(document: Document, { reason, path, message }: ProbeNote, fields?: JobFields): ProbeDiagnostic {
  const field = String(path[1] ?? "spec") as keyof JobFields;
  const isRenamed = path[0] === "spec" && fields !== undefined && Object.hasOwn(fields, field);
  return { ...document.diagnose(isRenamed ? fields[field] : path, message, SEVERITIES[reason]), reason };
}

/** Abridges the notes, and finds the line of each. */
export function diagnose(document: Document, notes: readonly ProbeNote[], fields?: JobFields): ProbeDiagnostic[] {
  return abridge(notes).map((note) => locate(document, note, fields));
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
