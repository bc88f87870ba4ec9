import type { CheckOwner } from "@picket/bus/checks";
import { type Diagnostic, type Document, isMapping, type Path, suggest } from "@picket/documents";
import { textMap } from "@picket/kinds/probe";
import * as z from "zod";
import { diagnose, type JobFields, locate, type ProbeNote, type RefuseProbe } from "../notes.ts";
import { IN_THE_MODULE, isSet, TO_THE_EXPORTER } from "../parse/ignored-fields.ts";
import type { ParsedProbe } from "../parse/probe.ts";
import type { ScrapeJob } from "../parse/scrape-job.ts";
import { refusalFor } from "../plan/planning.ts";

const MAX_ERRORS = 10;

/** A key with no values has an empty list. */
export const paramsSchema = z.record(
  z.string(),
  z.preprocess((values) => values ?? [], z.array(z.string())),
);

export const groupFields = {
  targets: z.array(z.string().nullable()).optional(),
  labels: textMap.optional(),
};

/** The value as a list, whatever it is. For looking at a document that has not been validated. */
export const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** The value as a mapping, whatever it is. */
export const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => (isMapping(value) ? value : {});

/** Reads one source with `build`, which returns a job or the errors of its schema. It never throws. */
export function readSource(
  { owner, document, fields }: { owner: CheckOwner; document: Document; fields: JobFields },
  build: (refuse: RefuseProbe) => ScrapeJob | readonly Diagnostic[],
): ParsedProbe {
  const source = { owner, document, fields };
  const mistakes: ProbeNote[] = [];
  try {
    const built = build((path, message) => void mistakes.push({ reason: "InvalidProbe", path, message }));
    const refusals = diagnose(document, mistakes);
    if ("owner" in built) return { ...source, job: mistakes.length > 0 ? undefined : built, diagnostics: refusals };
    const errors = built.slice(0, MAX_ERRORS).map((error) => ({ ...error, reason: "InvalidProbe" as const }));
    return { ...source, diagnostics: [...errors, ...refusals] };
  } catch (error) {
    return { ...source, diagnostics: [locate(document, refusalFor(error), fields)] };
  }
}

/** The fields of one form of job, by what Picket does with them. */
export interface KnownFields {
  readonly read: readonly string[];
  /** They set up Prometheus's connection to the exporter, and may be mistaken for settings of the probe. */
  readonly connection: readonly string[];
  /** They make no difference to a probe's series. */
  readonly harmless: readonly string[];
}

/**
 * Notes the fields that have no effect, and never quotes a value, which may be a credential. A misspelt field is
 * refused, since the job would otherwise probe something else than was meant.
 */
export function noteOtherFields(job: Document, base: Path, known: KnownFields, refuse: RefuseProbe): ProbeNote[] {
  const written = fieldsOf(job.at(base).value);
  return Object.entries(written).flatMap(([key, value]): ProbeNote[] => {
    const path = [...base, key];
    const ignored = (message: string): ProbeNote[] => [{ reason: "IgnoredField", path, message }];
    if (key === "scheme" && String(value).toLowerCase() === "https") return ignored(TO_THE_EXPORTER);
    if (known.read.includes(key) || known.harmless.includes(key)) return [];
    if (known.connection.includes(key)) return isSet(value) ? ignored(IN_THE_MODULE) : [];
    if (key === "scrapeClass") return ignored("ignored: Picket has no scrape classes; copy the class's rules here");
    if (/_sd_configs$|SDConfigs$/.test(key)) {
      if (isSet(value) || itemsOf(value).length > 0) refuse(path, explainMissingDiscovery(value));
      return [];
    }
    const hint = suggest(key, known.read);
    if (hint === "") return ignored("unknown field, ignored");
    refuse(path, `unknown field${hint}`);
    return [];
  });
}

function explainMissingDiscovery(configs: unknown): string {
  const roles = itemsOf(configs).map((config) => String(fieldsOf(config).role).toLowerCase());
  const lacking = "Picket lacks this discovery";
  if (roles.includes("ingress")) return `${lacking}; for Ingresses use a Probe, which "picket import" can write`;
  if (!roles.includes("service")) return `${lacking}; list the targets, or leave this job to Prometheus`;
  return `${lacking}; for Services annotated prometheus.io/probe, start the operator with --annotated-services`;
}
