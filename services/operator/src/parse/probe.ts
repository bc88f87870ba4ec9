import type { CheckOwner } from "@picket/bus/checks";
import { type Document, decode, isMapping, kindOf } from "@picket/documents";
import { looseObject, PROBES, type ProbeSpec } from "@picket/kinds/probe";
import { groupOf } from "@picket/kinds/read";
import type { Resource } from "@picket/kube";
import * as z from "zod";
import { diagnose, type JobFields, locate, type ProbeDiagnostic, type ProbeNote } from "../notes.ts";
import { refusalFor } from "../plan/planning.ts";
import type { ProbeSettings } from "../settings.ts";
import { unknownAnnotations } from "./annotations.ts";
import { overriddenFields, unknownFields } from "./ignored-fields.ts";
import { metadataSchema } from "./metadata.ts";
import { buildScrapeJob, type ProbeJob, type ScrapeJob } from "./scrape-job.ts";

const probeSchema = looseObject({
  apiVersion: z.literal(PROBES.apiVersion),
  kind: z.literal(PROBES.kind),
  metadata: metadataSchema,
  spec: PROBES.spec,
});

/** One version of a Probe, or of another source of a scrape job, valid or not. */
export interface ParsedProbe<Job extends ScrapeJob = ScrapeJob> {
  readonly owner: CheckOwner;
  readonly document: Document;
  /** It is undefined when the Probe is invalid, and the diagnostics then say why. */
  readonly job?: Job;
  /** A Probe has none. */
  readonly fields?: JobFields;
  readonly diagnostics: readonly ProbeDiagnostic[];
}

/** The text at `path`, or empty text, whatever the rest of the document is like. */
export function textAt(document: Document, ...path: string[]): string {
  const { value } = document.at(path);
  return typeof value === "string" ? value : "";
}

/** Kinds of different groups may share a name, as Istio's Gateway does. An object with no group counts as ours. */
export function isOfGroup(document: Document, { apiVersion }: Resource): boolean {
  return groupOf(document) === "" || apiVersion.startsWith(`${groupOf(document)}/`);
}

/** A Probe with a typo in its kind or its group counts too, so that it is reported and not taken for a deletion. */
export function isProbe(document: Document): boolean {
  const kindFits = kindOf(document) === "Probe";
  const groupFits = isOfGroup(document, PROBES);
  const hasProbeFields = ["prober", "targets"].some((field) => isMapping(document.at(["spec", field]).value));
  return hasProbeFields ? kindFits || groupFits : kindFits && groupFits;
}

/** The name is empty if the object has none. */
export function identify(document: Document): CheckOwner {
  const namespace = textAt(document, "metadata", "namespace");
  const name = textAt(document, "metadata", "name");
  return { kind: isProbe(document) ? "Probe" : textAt(document, "kind"), namespace: namespace || "default", name };
}

/** Turns a Probe into a scrape job, or says what is wrong with it. It never throws. */
export function parseProbe(document: Document, settings: ProbeSettings): ParsedProbe<ProbeJob> {
  const owner = identify(document);
  try {
    return decodeProbe(owner, document, settings);
  } catch (error) {
    return { owner, document, diagnostics: [locate(document, refusalFor(error))] };
  }
}

function decodeProbe(owner: CheckOwner, document: Document, settings: ProbeSettings): ParsedProbe<ProbeJob> {
  const unknown = unknownFields(document);
  const decoded = decode(document, probeSchema);
  if (!decoded.ok) {
    const errors = decoded.errors.slice(0, 10).map((error): ProbeDiagnostic => ({ ...error, reason: "InvalidProbe" }));
    return { owner, document, diagnostics: [...errors, ...diagnose(document, unknown)] };
  }
  const { metadata, spec } = decoded.value;
  const typo = misspeltTargetList(spec, unknown);
  if (typo) return { owner, document, diagnostics: [locate(document, typo)] };
  const { job, mistakes } = buildScrapeJob({ ...metadata, namespace: owner.namespace }, spec, settings);
  const overridden = job ? overriddenFields(job, metadata.annotations) : [];
  const notes = [...mistakes, ...unknown, ...unknownAnnotations(metadata.annotations), ...overridden];
  return { owner, document, job, diagnostics: diagnose(document, notes) };
}

/** An empty list is allowed. An unknown field in its place is a misspelt list, whose targets nobody would probe. */
function misspeltTargetList(
  { targets: { staticConfig } }: ProbeSpec,
  unknown: readonly ProbeNote[],
): ProbeNote | undefined {
  if (!staticConfig || staticConfig.static?.length) return undefined;
  const typo = unknown.find(({ path }) => path[1] === "targets");
  return typo && { ...typo, reason: "InvalidProbe", message: `the Probe has no target: ${typo.message}` };
}
