import type { Owner } from "@picket/bus/checks";
import { type Document, decode, kindOf } from "@picket/documents";
import { overriddenFields, unknownFields } from "./ignored.ts";
import { buildJob, type Job } from "./job.ts";
import { abridge, locate, type Note } from "./notes.ts";
import { probeSchema } from "./schema.ts";
import type { ProbeSettings } from "./settings.ts";

/** One version of a Probe object, valid or not. */
export interface Probe {
  readonly owner: Owner;
  readonly document: Document;
  /** Undefined when it is invalid. The notes then say why. */
  readonly job?: Job;
  readonly notes: readonly Note[];
}

/** The text at `path`, or empty text, whatever the rest of the document is like. */
export function textAt(document: Document, ...path: string[]): string {
  const { value } = document.at(path);
  return typeof value === "string" ? value : "";
}

/** An object of another group is not ours, even if its kind has the same name. A missing group is a mistake. */
export function isKind(document: Document, kind: string, group: string): boolean {
  const apiVersion = textAt(document, "apiVersion");
  return kindOf(document) === kind && (!apiVersion.includes("/") || apiVersion.startsWith(`${group}/`));
}

export function isProbe(document: Document): boolean {
  return isKind(document, "Probe", "monitoring.coreos.com");
}

/** The name is empty if the object has none. */
export function identify(document: Document): Owner {
  const [namespace, name] = [textAt(document, "metadata", "namespace"), textAt(document, "metadata", "name")];
  return { kind: textAt(document, "kind"), namespace: namespace || "default", name };
}

export function readProbe(document: Document, settings: ProbeSettings): Probe {
  const owner = identify(document);
  const unknown = unknownFields(document);
  const decoded = decode(document, probeSchema);
  if (!decoded.ok) {
    const errors = decoded.errors.slice(0, 10).map((error): Note => ({ ...error, reason: "InvalidProbe" }));
    return { owner, document, notes: [...errors, ...abridge(unknown).map((finding) => locate(document, finding))] };
  }
  const { metadata, spec } = decoded.value;
  const { job, faults } = buildJob({ ...metadata, namespace: owner.namespace }, spec, settings);
  const findings = [...faults, ...unknown, ...(job ? overriddenFields(job, metadata.annotations) : [])];
  return { owner, document, job, notes: abridge(findings).map((finding) => locate(document, finding)) };
}
