import { type Diagnostic, type Document, decode, fields, type Path } from "@picket/documents";
import type { Labels } from "@picket/exposition";
import * as z from "zod";
import type { TargetGroup } from "../routes/routes.ts";
import { fieldsOf, groupFields } from "./reading.ts";

export const groupsSchema = z.array(fields.object(groupFields));

export type WrittenGroup = z.infer<typeof groupsSchema>[number];

/** `path` is the field of the job that lists the group, or that names its `file`. */
export function targetGroupOf({ targets = [], labels = {} }: WrittenGroup, path: Path, file?: string): TargetGroup {
  const all: Labels = file === undefined ? labels : { ...labels, __meta_filepath: file };
  const addresses = targets.flatMap((address) => (address ? { __address__: address } : []));
  return { name: file ?? "", labels: all, targets: addresses, path };
}

/** Whether it has the form of a file for `file_sd_configs`. */
export function isTargetFile({ value }: Document): boolean {
  return Array.isArray(value) && value.some((group) => "targets" in fieldsOf(group));
}

/** Reads the documents of a file for `file_sd_configs`. With any error there are no groups. */
export function readTargetFile(
  documents: readonly Document[],
  file: string,
): { value?: readonly WrittenGroup[]; errors: readonly Diagnostic[] } {
  const [document, second] = documents;
  if (second) return { errors: [second.diagnose([], "a file of targets holds one list; join the documents")] };
  if (document) {
    const decoded = decode(document, groupsSchema);
    return decoded.ok ? { value: decoded.value, errors: [] } : { errors: decoded.errors };
  }
  // As in Prometheus, an empty file is a list in YAML, and a mistake in JSON.
  if (!/\.json$/i.test(file)) return { value: [], errors: [] };
  return { errors: [{ severity: "error", source: file, message: 'the file is empty; for no targets, write "[]"' }] };
}
