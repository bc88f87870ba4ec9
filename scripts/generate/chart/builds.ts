import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { parse } from "yaml";
import { CACHE, kustomizeBuild } from "../../tools.ts";
import { filesIn, readText } from "../files.ts";
import { type Choice, DEFAULT_OVERLAY, includedIn, type Selection } from "./sources.ts";

const BUILDS = join(CACHE, "kustomize-builds");
const KEEP_BUILDS_MS = 7 * 86_400_000;

export interface Manifest {
  readonly kind: string;
  readonly metadata: { readonly name: string };
}

export interface Build extends Selection {
  readonly objects: readonly Manifest[];
}

export interface Builds {
  /** The first is the default overlay as it is shipped. */
  readonly builds: readonly Build[];
  /** The components that Kustomize cannot add to each overlay, such as `taints` where there is no controller. */
  readonly refused: Readonly<Record<string, readonly string[]>>;
}

/**
 * Builds each overlay as it is shipped, with each component switched, and with all components. Each is
 * also built with all but one, which shows what one component does to the objects of another.
 */
export async function buildSelections(overlays: readonly Choice[], components: readonly string[]): Promise<Builds> {
  const build = createBuilder(overlays);
  const others = overlays.map(({ name }) => name).filter((name) => name !== DEFAULT_OVERLAY);
  const builds: Build[] = [];
  const refused: Record<string, string[]> = {};
  for (const overlay of [DEFAULT_OVERLAY, ...others]) {
    const included = includedIn(overlay, overlays);
    const switching = (on: readonly string[], name: string): Selection => ({
      overlay,
      components: components.filter((one) => on.includes(one) !== (one === name)),
    });
    builds.push(await build({ overlay, components: included }));

    const failed = new Set<string>();
    const buildSwitched = async (name: string): Promise<Build[]> => {
      try {
        return [await build(switching(included, name))];
      } catch (error) {
        if (overlay === DEFAULT_OVERLAY) throw error;
        failed.add(name);
        return [];
      }
    };
    builds.push(...(await mapOnAllCores(components, buildSwitched)).flat());
    if (failed.size > 0) refused[overlay] = [...failed].sort();

    const all = components.filter((name) => !failed.has(name));
    const allButOne = all.map((name) => switching(all, name));
    builds.push(...(await mapOnAllCores([{ overlay, components: all }, ...allButOne], build)));
  }
  return { builds, refused };
}

async function mapOnAllCores<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return results;
}

function pruneBuilds(): void {
  mkdirSync(BUILDS, { recursive: true });
  for (const path of readdirSync(BUILDS).map((name) => join(BUILDS, name))) {
    const writtenMs = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - writtenMs > KEEP_BUILDS_MS) rmSync(path, { force: true });
  }
}

/** The builds take a fifth of a second each, so each is kept under a digest of its input. */
function createBuilder(overlays: readonly Choice[]): (selection: Selection) => Promise<Build> {
  const paths = ["base", "components", "overlays"].flatMap((folder) => filesIn(`deploy/${folder}`, /\.\w+$/));
  const sources = Object.fromEntries(paths.map((path) => [path, readText(path)]));
  const objectsByText = new Map<string, Manifest>();
  const parseOnce = (text: string): Manifest => {
    if (!objectsByText.has(text)) objectsByText.set(text, parse(text));
    return objectsByText.get(text) as Manifest;
  };
  pruneBuilds();

  return async (selection) => {
    const files = filesOf(selection, overlays, sources);
    const cached = join(BUILDS, createHash("sha256").update(JSON.stringify(files)).digest("hex"));
    if (!existsSync(cached)) {
      const partial = `${cached}.${process.pid}`;
      writeFileSync(partial, await buildFiles(files, selection));
      renameSync(partial, cached);
    }
    return {
      ...selection,
      objects: readFileSync(cached, "utf8")
        .split(/^---\n/m)
        .map(parseOnce),
    };
  };
}

/** A user's kustomization, and the sources that it needs. A component that is off is taken out of the overlays. */
function filesOf(
  { overlay, components }: Selection,
  overlays: readonly Choice[],
  sources: Readonly<Record<string, string>>,
): Record<string, string> {
  const included = includedIn(overlay, overlays);
  const added = components.filter((name) => !included.includes(name)).map((name) => `deploy/components/${name}`);
  const files: Record<string, string> = {
    ...sources,
    "kustomization.yaml": JSON.stringify({ resources: [`deploy/overlays/${overlay}`], components: added }),
  };
  const isOff = (path: string): boolean => included.includes(basename(path)) && !components.includes(basename(path));
  for (const { name, kustomization } of overlays) {
    if (!kustomization.components?.some(isOff)) continue;
    const kept = kustomization.components.filter((path) => !isOff(path));
    files[`deploy/overlays/${name}/kustomization.yaml`] = JSON.stringify({ ...kustomization, components: kept });
  }
  return files;
}

async function buildFiles(files: Record<string, string>, selection: Selection): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "picket-chart-"));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return await kustomizeBuild(folder);
  } catch (cause) {
    throw new Error(`cannot build ${selection.overlay} with [${selection.components.join(", ")}]`, { cause });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
