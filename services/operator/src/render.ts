import { type Diagnostic, DocumentError, listFiles } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { stringify } from "yaml";
import { locate } from "./notes.ts";
import { parseProbe } from "./parse/probe.ts";
import { Routes, type RoutingKind } from "./routes/routes.ts";
import { scrapeConfig, unrenderedFields } from "./scrape-config.ts";
import { DEFAULT_SETTINGS, type ProbeSettings } from "./settings.ts";
import { addUnique, type FileObject, isRouting, readFileObjects } from "./watch/file-objects.ts";

export interface Rendering {
  /** A Prometheus configuration with a scrape job for each valid Probe. It is empty if there is none. */
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Does the work of `picket render`. It throws DocumentError for a path that does not exist. */
export async function render(
  paths: readonly string[],
  defaults: Pick<ProbeSettings, "scrapeIntervalMs" | "scrapeTimeoutMs">,
): Promise<Rendering> {
  const { files, errors } = await listFiles(paths);
  if (errors.length > 0) throw new DocumentError(errors);
  const diagnostics: Diagnostic[] = [];
  const objects = new Map<string, FileObject>();
  for (const file of files) {
    const content = await readFileObjects(file);
    diagnostics.push(...content.errors);
    for (const object of content.objects) {
      const duplicate = addUnique(objects, object);
      if (duplicate) diagnostics.push(duplicate);
    }
  }

  const routes = new Routes();
  const jobs = [...objects.values()].flatMap(({ owner, document }) => {
    if (isRouting(document)) diagnostics.push(...routes.set(owner.kind as RoutingKind, keyOf(owner), document).errors);
    if (owner.kind !== "Probe") return [];
    const { job, diagnostics: own } = parseProbe(document, { ...DEFAULT_SETTINGS, ...defaults });
    diagnostics.push(...own, ...(job ? unrenderedFields(job) : []).map((note) => locate(document, note)));
    return job ?? [];
  });
  // Prometheus reads YAML 1.1, in which more words than true and false need quotes.
  const style = { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false } as const;
  const configs = jobs.map((job) => scrapeConfig(job, routes));
  return { text: configs.length > 0 ? stringify({ scrape_configs: configs }, style) : "", diagnostics };
}
