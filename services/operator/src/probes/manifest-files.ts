import type { Owner } from "@picket/bus/checks";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  kindOf,
  manifestsOf,
  parseDocuments,
  readText,
} from "@picket/documents";
import { keyOf } from "@picket/kube";
import { identify, isOfGroup, isProbe } from "./probe.ts";
import { ROUTING_RESOURCES } from "./routes.ts";

/** Before each `---` line, unless a directive such as `%YAML` belongs with it. */
const DOCUMENT_START = /(?<=[\r\n])(?=\uFEFF?---(?:\s|$))(?<!^\uFEFF?%.*\r?\n)/m;

/** A Probe, Ingress, HTTPRoute or Gateway. */
export interface Manifest {
  /** Such as `Probe shop/web`. */
  readonly id: string;
  readonly owner: Owner;
  readonly document: Document;
}

/** With any error, the text may hold more than `manifests`. */
interface Content {
  readonly manifests: readonly Manifest[];
  readonly errors: readonly Diagnostic[];
}

/** The text from one `---` to the next. */
interface Part {
  readonly linesBefore: number;
  /** With lines counted from the part's start, and from the file's. */
  readonly own: Content;
  readonly placed: Content;
}

export interface FileContent extends Content {
  /** By their text. */
  readonly parts?: ReadonlyMap<string, Part>;
}

/**
 * Each document is parsed by itself, so that a slip in one hides no other. One that is as it was in `earlier` is not
 * parsed again, and unless it has moved, gives the very same manifests.
 */
export async function readManifests(path: string, earlier?: FileContent): Promise<FileContent> {
  let text: string;
  try {
    text = await readText(path);
  } catch (error) {
    return failure(error);
  }
  const parts = new Map<string, Part>();
  let linesBefore = 0;
  const contents = text.split(DOCUMENT_START).map((partText) => {
    const known = earlier?.parts?.get(partText);
    const own = known?.own ?? parse(partText, path);
    const placed = known?.linesBefore === linesBefore ? known.placed : shift(own, linesBefore);
    parts.set(partText, { linesBefore, own, placed });
    linesBefore += partText.match(/\r\n?|\n/g)?.length ?? 0;
    return placed;
  });
  return {
    manifests: contents.flatMap(({ manifests }) => manifests),
    errors: contents.flatMap(({ errors }) => errors),
    parts,
  };
}

export function duplicateOf(first: Manifest, { document }: Manifest): Diagnostic {
  const place = `${first.document.source}:${first.document.lineOf(["metadata", "name"])}`;
  return document.diagnose(["metadata", "name"], `passed over: the ${first.id} is already defined at ${place}`);
}

function isRouting(document: Document): boolean {
  return Object.values(ROUTING_RESOURCES).some(
    (resource) => kindOf(document) === resource.kind && isOfGroup(document, resource),
  );
}

function parse(text: string, source: string): Content {
  let documents: Document[];
  try {
    documents = parseDocuments(text, source);
  } catch (error) {
    return failure(error);
  }
  // Almost any text is valid YAML, such as an error message that was saved in place of a download.
  const errors = documents
    .filter(({ value }) => typeof value === "string")
    .map((document) => document.diagnose([], "this is plain text, not a Kubernetes object"));
  const manifests: Manifest[] = [];
  for (const document of documents.flatMap(manifestsOf)) {
    if (!isProbe(document) && !isRouting(document)) continue;
    const owner = identify(document);
    if (owner.name === "") errors.push(document.diagnose(["metadata", "name"], "required"));
    else manifests.push({ id: `${owner.kind} ${keyOf(owner)}`, owner, document });
  }
  return { manifests, errors };
}

function failure(error: unknown): Content {
  if (!(error instanceof DocumentError)) throw error;
  return { manifests: [], errors: error.diagnostics };
}

function shift({ manifests, errors }: Content, lines: number): Content {
  return {
    manifests: manifests.map((manifest) => ({ ...manifest, document: below(manifest.document, lines) })),
    errors: errors.map((error) => moved(error, lines)),
  };
}

function moved(diagnostic: Diagnostic, lines: number): Diagnostic {
  return { ...diagnostic, line: (diagnostic.line ?? 1) + lines };
}

function below(document: Document, lines: number): Document {
  return {
    ...document,
    lineOf: (path) => (document.lineOf(path) ?? 1) + lines,
    diagnose: (...args) => moved(document.diagnose(...args), lines),
    at: (path) => below(document.at(path), lines),
  };
}
