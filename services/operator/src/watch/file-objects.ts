import type { CheckOwner } from "@picket/bus/checks";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  kindOf,
  manifestsOf,
  type ParsedFile,
  parseFile,
  readText,
} from "@picket/documents";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { isUsableSecret } from "@picket/kinds/secret-values";
import { keyOf } from "@picket/kube";
import { identify, isOfGroup, isProbe } from "../parse/probe.ts";
import { ROUTING_RESOURCES } from "../routes/routes.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { parseExporterObject } from "../sources/objects.ts";
import { configsIn, type PrometheusConfig } from "../sources/prometheus-config.ts";

const MAX_ERRORS = 100;
const ONLY_IN_A_CLUSTER = 'not probed: such an object is run only from a cluster; "picket import" makes Probes of it';
/** Kubernetes has the same limit. */
const MAX_NAME_LENGTH = 253;

/** A Probe, a route, a ProbeModule or a usable Secret that was read from a file. */
export interface FileObject {
  /** Such as `Probe shop/web`. */
  readonly id: string;
  readonly owner: CheckOwner;
  readonly document: Document;
}

/** With any error, the text may hold more than `objects`. */
interface Content {
  readonly objects: readonly FileObject[];
  readonly configs: readonly PrometheusConfig[];
  /** Objects that point at an exporter, and that are run only from a cluster. */
  readonly passedOver?: readonly Diagnostic[];
  readonly errors: readonly Diagnostic[];
}

export interface FileContent extends Content {
  readonly parsed?: Pick<ParsedFile, "parts">;
  readonly byDocument?: ReadonlyMap<Document, Content>;
}

/** Reads the file unless its `text` is given. A file that cannot be read has that as its error. */
export async function readFileDocuments(path: string, earlier?: FileContent, text?: string): Promise<ParsedFile> {
  try {
    return parseFile(text ?? (await readText(path)), path, earlier?.parsed);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    return { documents: [], errors: error.diagnostics };
  }
}

/** A document that is as it was in `earlier` gives the very same objects. */
export async function readFileObjects(path: string, earlier?: FileContent, text?: string): Promise<FileContent> {
  const parsed = await readFileDocuments(path, earlier, text);
  const byDocument = new Map(
    parsed.documents.map((document) => [document, earlier?.byDocument?.get(document) ?? contentOf(document)]),
  );
  const contents = [...byDocument.values()];
  // Documents that hold none of these objects are not remembered, since a file of them could take a hundred megabytes.
  for (const [document, { objects, configs }] of byDocument) {
    if (objects.length + configs.length === 0) byDocument.delete(document);
  }
  const parts = [...(parsed.parts ?? [])].filter(([, { documents }]) => documents.every((one) => byDocument.has(one)));
  return {
    objects: contents.flatMap(({ objects }) => objects),
    configs: contents.flatMap(({ configs }) => configs),
    passedOver: contents.flatMap(({ passedOver = [] }) => passedOver).slice(0, MAX_ERRORS),
    errors: [...parsed.errors, ...contents.flatMap(({ errors }) => errors)].slice(0, MAX_ERRORS),
    parsed: { parts: new Map(parts) },
    byDocument,
  };
}

/** Adds the object by its id. If that is taken, it returns a diagnostic instead. */
export function addUnique(objects: Map<string, FileObject>, object: FileObject): Diagnostic | undefined {
  const first = objects.get(object.id);
  if (!first) return void objects.set(object.id, object);
  const place = `${first.document.source}:${first.document.lineOf(["metadata", "name"])}`;
  return object.document.diagnose(["metadata", "name"], `passed over: the ${first.id} is already defined at ${place}`);
}

/** One with no apiVersion counts too, so that it is reported and not passed over. */
function isProbeModule(document: Document): boolean {
  return kindOf(document) === PROBE_MODULES.kind && isOfGroup(document, PROBE_MODULES);
}

export function isRouting(document: Document): boolean {
  return Object.values(ROUTING_RESOURCES).some(
    (resource) => kindOf(document) === resource.kind && isOfGroup(document, resource),
  );
}

function contentOf(document: Document): Content {
  // Almost any text is valid YAML, such as an error message that was saved in place of a download.
  if (typeof document.value === "string") {
    return { objects: [], configs: [], errors: [document.diagnose([], "this is plain text, not a Kubernetes object")] };
  }
  const objects: FileObject[] = [];
  const { configs, errors } = configsIn(document);
  for (const found of fileObjectsOf(document)) {
    if ("owner" in found) objects.push(found);
    else if (errors.length < MAX_ERRORS) errors.push(found);
  }
  const passedOver = manifestsOf(document)
    .filter((object) => parseExporterObject(object, DEFAULT_SETTINGS).length > 0)
    .map((object) => object.diagnose([], ONLY_IN_A_CLUSTER, "warning"));
  return { objects, configs, passedOver, errors };
}

/** Finds the objects of a document that the operator reads. One without a usable name gives a diagnostic in its place. */
export function* fileObjectsOf(document: Document): Generator<FileObject | Diagnostic> {
  for (const manifest of manifestsOf(document)) {
    if (![isProbe, isRouting, isProbeModule, isUsableSecret].some((is) => is(manifest))) continue;
    const owner = identify(manifest);
    yield nameError(manifest, owner) ?? { id: `${owner.kind} ${keyOf(owner)}`, owner, document: manifest };
  }
}

function nameError(document: Document, owner: CheckOwner): Diagnostic | undefined {
  if (owner.name === "") return document.diagnose(["metadata", "name"], "required");
  const field = (["name", "namespace"] as const).find(
    (key) => owner[key].length > MAX_NAME_LENGTH || !owner[key].isWellFormed(),
  );
  return field && document.diagnose(["metadata", field], `must be at most ${MAX_NAME_LENGTH} whole characters`);
}
