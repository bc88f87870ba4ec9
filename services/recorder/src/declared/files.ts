import { isDeepStrictEqual } from "node:util";
import type { Fault } from "@picket/bus/faults";
import {
  type Document,
  DocumentError,
  formatDiagnostic,
  kindOf,
  listFiles,
  manifestsOf,
  type ParsedFile,
  parseFile,
  type SettledFiles,
  suggest,
  watchFiles,
} from "@picket/documents";
import { type Kind, PICKET_GROUP } from "@picket/kinds/define";
import { MAINTENANCE_WINDOWS } from "@picket/kinds/maintenance-window";
import { groupOf, readObject } from "@picket/kinds/read";
import { RECEIVERS } from "@picket/kinds/receiver";
import {
  type DeclaredObject,
  type DeclaredReceiver,
  type DeclaredWindow,
  invalidObject,
  type ObjectSource,
} from "./objects.ts";

const KINDS: readonly Kind[] = [RECEIVERS, MAINTENANCE_WINDOWS];
/** Most files hold only Probes, and parsing ten thousand of those a second time would cost a hundred megabytes. */
const MAY_HOLD_OBJECTS = /Receiver|MaintenanceWindow|picket\.dev\/v1/;
/** A window in a file covers every namespace if it names this one, or none. */
const PICKET_NAMESPACE = "picket";

interface FileObject extends DeclaredObject<unknown> {
  readonly kind: Kind;
}

interface FileContent {
  readonly text: string | undefined;
  /** By `KIND NAMESPACE/NAME`. While the file has errors, this includes what it held before. */
  readonly objects: ReadonlyMap<string, FileObject>;
  readonly faults: readonly Fault[];
}

/** The Receivers and MaintenanceWindows in files and folders. The operator reports the files that cannot be parsed. */
export class FileObjects implements ObjectSource {
  loaded = false;
  receivers: readonly DeclaredReceiver[] = [];
  windows: readonly DeclaredWindow[] = [];
  faults: readonly Fault[] = [];
  readonly #paths: readonly string[];
  #files = new Map<string, FileContent>();

  constructor(paths: readonly string[]) {
    this.#paths = paths;
  }

  run(signal: AbortSignal): Promise<void> {
    const list = async (): Promise<string[]> => {
      const { files, errors } = await listFiles(this.#paths);
      // The files below a path that cannot be read have not been deleted.
      const kept = [...this.#files.keys()].filter((file) => errors.some(({ source }) => file.startsWith(source)));
      return [...files, ...kept];
    };
    return watchFiles(list, (settled) => this.#load(settled), signal);
  }

  #load({ texts }: SettledFiles): void {
    this.#files = new Map([...texts].map(([path, text]) => [path, readFile(path, text, this.#files.get(path))]));
    const objects = new Map<string, FileObject>();
    const faults: Fault[] = [];
    for (const [path, content] of this.#files) {
      faults.push(...content.faults);
      for (const [key, object] of content.objects) {
        if (objects.has(key)) faults.push(repeatOf(object, path));
        else objects.set(key, object);
      }
    }
    const ofKind = (wanted: Kind): DeclaredObject<unknown>[] =>
      [...objects.values()].filter(({ kind }) => kind === wanted);
    this.receivers = ofKind(RECEIVERS) as DeclaredReceiver[];
    this.windows = ofKind(MAINTENANCE_WINDOWS) as DeclaredWindow[];
    this.faults = faults;
    this.loaded = true;
  }
}

function readFile(path: string, text: string | undefined, earlier: FileContent | undefined): FileContent {
  if (earlier && (text === undefined || text === earlier.text)) return earlier;
  const { documents, errors } = parse(path, text);
  const objects = new Map<string, FileObject>();
  const faults: Fault[] = [];
  for (const document of documents.flatMap(manifestsOf)) {
    const found = readDocument(document);
    if (Array.isArray(found)) {
      faults.push(...found);
      continue;
    }
    const key = `${found.kind.kind} ${found.id}`;
    const before = earlier?.objects.get(key);
    if (objects.has(key)) faults.push(repeatOf(found, path));
    else objects.set(key, before && isDeepStrictEqual(before, found) ? before : found);
  }
  const kept = errors.length + faults.length > 0 ? (earlier?.objects ?? []) : [];
  return { text, objects: new Map([...kept, ...objects]), faults };
}

function parse(path: string, text = ""): Pick<ParsedFile, "documents" | "errors"> {
  try {
    return MAY_HOLD_OBJECTS.test(text) ? parseFile(text, path) : { documents: [], errors: [] };
  } catch (error) {
    if (error instanceof DocumentError) return { documents: [], errors: [...error.diagnostics] };
    throw error;
  }
}

/** An object of another kind gives no faults. */
function readDocument(document: Document): FileObject | Fault[] {
  const textAt = (field: string): string => {
    const { value } = document.at(["metadata", field]);
    return typeof value === "string" ? value : "";
  };
  const written = kindOf(document) ?? "";
  const group = groupOf(document);
  // Flux has a Receiver too, in a group of its own.
  const kind = KINDS.find((known) =>
    group === PICKET_GROUP ? isLike(written, known.kind) : group === "" && written === known.kind,
  );
  if (!kind) return [];
  const namespace = textAt("namespace") || "default";
  const name = textAt("name");
  const result = readObject(kind, document);
  const errors = result.ok ? [] : result.errors;
  if (written !== kind.kind) errors.unshift(document.diagnose(["kind"], `must be ${kind.kind}`));
  if (!result.ok || errors.length > 0)
    return errors.map((error) => invalidObject(kind, namespace, name, formatDiagnostic(error)));
  const isGlobal = kind === RECEIVERS || ["", PICKET_NAMESPACE].includes(textAt("namespace"));
  return { kind, id: `${namespace}/${name}`, namespace, name, isGlobal, spec: result.value.spec };
}

/** A misspelt kind must be reported, or nobody would be paged and nobody would know. */
function isLike(written: string, kind: string): boolean {
  return written === kind || suggest(written, [kind]) !== "";
}

function repeatOf({ kind, namespace, name }: FileObject, path: string): Fault {
  return invalidObject(kind, namespace, name, `${path}: passed over, since an earlier one has this name`);
}
