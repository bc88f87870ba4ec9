import { type Diagnostic, DocumentError, listFiles } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { stringify } from "yaml";
import { duplicateOf, type Manifest, readManifests } from "./probes/manifest-files.ts";
import { locate } from "./probes/notes.ts";
import { readProbe } from "./probes/probe.ts";
import { Routes, type RoutingKind } from "./probes/routes.ts";
import { scrapeConfig, unrenderedFields } from "./probes/scrape-config.ts";
import { DEFAULT_SETTINGS, type ProbeSettings } from "./probes/settings.ts";

export interface Rendering {
  /** A Prometheus configuration with a job for each valid Probe. Empty if there is none. */
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Throws DocumentError for a path that does not exist. */
export async function render(
  paths: readonly string[],
  defaults: Pick<ProbeSettings, "scrapeIntervalMs" | "scrapeTimeoutMs">,
): Promise<Rendering> {
  const { files, errors } = await listFiles(paths);
  if (errors.length > 0) throw new DocumentError(errors);
  const diagnostics: Diagnostic[] = [];
  const manifests = new Map<string, Manifest>();
  for (const file of files) {
    const content = await readManifests(file);
    diagnostics.push(...content.errors);
    for (const manifest of content.manifests) {
      const first = manifests.get(manifest.id);
      if (first) diagnostics.push(duplicateOf(first, manifest));
      else manifests.set(manifest.id, manifest);
    }
  }

  const routes = new Routes();
  const jobs = [...manifests.values()].flatMap(({ owner, document }) => {
    if (owner.kind !== "Probe") {
      diagnostics.push(...routes.set(owner.kind as RoutingKind, keyOf(owner), document).errors);
      return [];
    }
    const { job, notes } = readProbe(document, { ...DEFAULT_SETTINGS, ...defaults });
    diagnostics.push(...notes, ...(job ? unrenderedFields(job) : []).map((finding) => locate(document, finding)));
    return job ?? [];
  });
  // Prometheus reads YAML 1.1, in which more words than true and false need quotes.
  const style = { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false } as const;
  const configs = jobs.map((job) => scrapeConfig(job, routes));
  return { text: configs.length > 0 ? stringify({ scrape_configs: configs }, style) : "", diagnostics };
}
