import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { validateDocument as validateTaintRules } from "@picket/controller/validate";
import { type Diagnostic, type Document, formatDiagnostic, listFiles } from "@picket/documents";
import { validateDocument as validateAdapterRules } from "@picket/metrics-api/validate";
import { validateDocument as validateAgentConfig } from "@picket/node-agent/validate";
import { mayHoldJobs, ProbeValidator } from "@picket/operator/validate";
import { validateDocument as validateModules } from "@picket/prober/validate";
import { printable } from "../table.ts";
import { type Validator, validateFile } from "./file.ts";
import { FileTexts } from "./file-texts.ts";
import { ModuleUses } from "./module-uses.ts";

/** Prints what is wrong with each file, and counts it. */
export async function validatePaths(
  paths: readonly string[],
  write: (text: string) => void,
): Promise<{ errors: number; warnings: number }> {
  const modules = new ModuleUses();
  const probes = new ProbeValidator((use) => modules.used.push(use));
  const validators = [
    (document: Document) => modules.noteIfSecret(document),
    (document: Document) => probes.validate(document),
    (document: Document) => validateModules(document, (module) => modules.defined.push(module)),
    validateAgentConfig,
    validateTaintRules,
    validateAdapterRules,
  ];
  const counts = { errors: 0, warnings: 0 };
  const print = (line: string): void => write(`${printable(line)}\n`);
  const report = (diagnostic: Diagnostic): void => {
    counts[`${diagnostic.severity}s`]++;
    print(formatDiagnostic(diagnostic));
  };
  const files = await filesIn(paths, report);
  const texts = new FileTexts();
  const jobs = await probes.validateJobs(await texts.readAll(files, mayHoldJobs));
  let validatedInAll = 0;
  for (const file of files) {
    if (probes.isNamed(file) && !jobs.has(file)) {
      print(`${file}: checked with the configuration that names it`);
      continue;
    }
    const whole: Validator = (document) => probes.validatePrometheusFile(document);
    const own = await validateFile(file, () => texts.read(file), { whole, objects: validators });
    const { diagnostics: ofJobs = [], lines = [] } = jobs.get(file) ?? {};
    const diagnostics = [...own.diagnostics, ...ofJobs];
    const explanation = [...lines, ...own.explanation];
    const validated = own.validated + lines.length;
    validatedInAll += validated;
    diagnostics.forEach(report);
    if (diagnostics.length === 0) print(`${file}: ${validated > 0 ? "ok" : "nothing here for Picket to check"}`);
    for (const line of explanation) print(`  ${line}`);
  }
  if (validatedInAll === 0 && counts.errors === 0) {
    report({
      severity: "error",
      source: paths.join(", "),
      message: "nothing was checked: there is nothing here that Picket reads",
    });
  }
  modules.unknownModules().forEach(report);
  modules.unusableSecrets().forEach(report);
  for (const line of [...modules.uncheckedLines(), ...modules.grantLines()]) print(line);
  return counts;
}

/** Each file once, even if several paths or links lead to its folder. */
async function filesIn(paths: readonly string[], report: (diagnostic: Diagnostic) => void): Promise<string[]> {
  const byRealPath = new Map<string, string>();
  for (const path of paths) {
    const { files, errors } = await listFiles([path]);
    errors.forEach(report);
    const isEmpty = files.length + errors.length === 0;
    if (isEmpty) report({ severity: "error", source: path, message: "holds no YAML or JSON file" });
    for (const file of files) {
      const realPath = join(await realpath(dirname(file)), basename(file));
      if (!byRealPath.has(realPath)) byRealPath.set(realPath, file);
    }
  }
  return [...byRealPath.values()];
}
