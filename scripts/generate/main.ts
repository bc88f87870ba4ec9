// Writes every generated file. With --check it writes nothing, and fails if one is out of date.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "@picket/service/errors";
import { filesIn, type GeneratedFiles, ROOT, readText } from "./files.ts";
import { monitoringFiles } from "./monitoring.ts";
import { protobufFiles } from "./protobuf.ts";
import { versionFiles } from "./version.ts";

const isDryRun = process.argv.includes("--check");

function update(path: string, text: string | undefined): void {
  const current = existsSync(join(ROOT, path)) ? readText(path) : undefined;
  if (current === text) return;
  if (isDryRun) {
    console.error(`${path} is out of date. Run "npm run generate".`);
    process.exitCode = 1;
  } else if (text === undefined) rmSync(join(ROOT, path));
  else writeFileSync(join(ROOT, path), text);
}

/** Any other file in `ownFolder` is left over from a source that is gone, and is deleted. */
function updateAll(files: GeneratedFiles, ownFolder?: string): void {
  const existing = ownFolder ? filesIn(ownFolder, /./) : [];
  for (const path of new Set([...Object.keys(files), ...existing])) update(path, files[path]);
}

try {
  updateAll(await protobufFiles(), "proto/generated");
  updateAll(monitoringFiles());
  updateAll(versionFiles());
  // These load the product's code, which needs the protobuf code that was written above.
  const { crdFiles } = await import("@picket/kinds/crd-files");
  updateAll(crdFiles(ROOT));
  const { referenceFiles } = await import("./reference/index.ts");
  updateAll(await referenceFiles(), "docs/reference");
  const { chartFiles } = await import("./chart/files.ts");
  updateAll(await chartFiles(), "deploy/chart/manifests");
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 1;
}
