import { readdir, realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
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
import { describeError } from "@picket/tasks";
import { identify, isOfGroup, isProbe } from "./probe.ts";
import { ROUTING_RESOURCES } from "./routes.ts";

const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;

/** A Probe, Ingress, HTTPRoute or Gateway. */
export interface Manifest {
  /** Such as `Probe shop/web`. */
  readonly id: string;
  readonly owner: Owner;
  readonly document: Document;
}

/** With any error, the file may hold more than `manifests`. */
export interface FileContent {
  readonly manifests: readonly Manifest[];
  readonly errors: readonly Diagnostic[];
  /** If it could be read. */
  readonly text?: string;
}

/** The files that `paths` name, and the YAML and JSON files below the folders that they name. */
export async function listFiles(paths: readonly string[]): Promise<{ files: string[]; errors: Diagnostic[] }> {
  const files = new Map<string, string>();
  const errors: Diagnostic[] = [];
  const folders = new Set<string>();
  const visit = async (path: string, isNamed: boolean): Promise<void> => {
    try {
      if (!(await stat(path)).isDirectory()) {
        if (isNamed || MANIFEST_NAME.test(path)) files.set(resolve(path), path);
        return;
      }
      const real = await realpath(path);
      if (folders.has(real)) return;
      folders.add(real);
      // Hidden names are editors' files, .git, and the second copy of everything in a mounted ConfigMap.
      const names = (await readdir(path)).filter((name) => !name.startsWith("."));
      for (const name of names.sort()) await visit(join(path, name), false);
    } catch (error) {
      const isGone = (error as NodeJS.ErrnoException).code === "ENOENT";
      if (isGone && !isNamed) return;
      errors.push({
        severity: "error",
        source: path,
        message: isGone ? "no such file or folder" : describeError(error),
      });
    }
  };
  for (const path of paths) await visit(path, true);
  return { files: [...files.values()], errors };
}

/** Passing what it gave last time saves parsing a file that has not changed. */
export async function readManifests(path: string, earlier?: FileContent): Promise<FileContent> {
  try {
    const text = await readText(path);
    return earlier?.text === text ? earlier : parseManifests(text, path);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    return { manifests: [], errors: error.diagnostics };
  }
}

function parseManifests(text: string, source: string): FileContent {
  const { documents, errors } = parseWhatParses(text, source);
  const manifests: Manifest[] = [];
  // Almost any text is valid YAML, such as an error message that was saved in place of a download.
  for (const document of documents.filter(({ value }) => typeof value === "string")) {
    errors.push(document.diagnose([], "this is plain text, not a Kubernetes object"));
  }
  for (const document of documents.flatMap(manifestsOf)) {
    if (!isProbe(document) && !isRouting(document)) continue;
    const owner = identify(document);
    if (owner.name === "") errors.push(document.diagnose(["metadata", "name"], "required"));
    else manifests.push({ id: `${owner.kind} ${keyOf(owner)}`, owner, document });
  }
  return { manifests, errors, text };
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

/** Parses each document by itself if the whole does not parse, so that a slip in one does not hide the others. */
function parseWhatParses(text: string, source: string): { documents: Document[]; errors: Diagnostic[] } {
  const attempt = (part: string, linesBefore: number): { documents: Document[]; errors: Diagnostic[] } => {
    try {
      return { documents: parseDocuments(part, source).map((document) => below(document, linesBefore)), errors: [] };
    } catch (error) {
      if (!(error instanceof DocumentError)) throw error;
      return { documents: [], errors: error.diagnostics.map((diagnostic) => moved(diagnostic, linesBefore)) };
    }
  };
  const whole = attempt(text, 0);
  if (whole.errors.length === 0) return whole;
  let lines = 0;
  const parts = text.split(/(?<=[\r\n])(?=\uFEFF?---(?:\s|$))/).map((part) => {
    const result = attempt(part, lines);
    lines += part.match(/\r\n?|\n/g)?.length ?? 0;
    return result;
  });
  return { documents: parts.flatMap((part) => part.documents), errors: parts.flatMap((part) => part.errors) };
}

function moved(diagnostic: Diagnostic, lines: number): Diagnostic {
  return { ...diagnostic, line: (diagnostic.line ?? 1) + lines };
}

function below(document: Document, lines: number): Document {
  if (lines === 0) return document;
  return {
    ...document,
    lineOf: (path) => (document.lineOf(path) ?? 1) + lines,
    diagnose: (...args) => moved(document.diagnose(...args), lines),
    at: (path) => below(document.at(path), lines),
  };
}
