import { checkDocument as checkTaintRules } from "@picket/controller/check";
import { explainDocument } from "@picket/controller/explain";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  formatDiagnostic,
  kindOf,
  listFiles,
  readDocuments,
} from "@picket/documents";
import { checkDocument as checkAdapterRules } from "@picket/metrics-api/check";
import { checkDocument as checkAgentConfig } from "@picket/node-agent/check";
import { createProbeChecker } from "@picket/operator/check";
import { checkDocument as checkEtcd } from "@picket/operator/etcd/check";
import { checkDocument as checkModules } from "@picket/prober/check";
import { printable } from "./table.ts";

/** Gives undefined for a document that is not its own. */
type Checker = (document: Document) => Diagnostic[] | undefined | Promise<Diagnostic[] | undefined>;

const UNKNOWN =
  "not a kind of file that Picket reads: Probes, blackbox.yml, Picket's own objects, workloads, taint rules, " +
  "or settings of the node agent, node-problem-detector or prometheus-adapter";

interface Findings {
  readonly diagnostics: Diagnostic[];
  readonly explanation: string[];
  recognized: boolean;
}

/** Prints what is wrong with each file, and counts it. */
export async function checkPaths(
  paths: readonly string[],
  write: (text: string) => void,
): Promise<{ errors: number; warnings: number }> {
  const checkers = [
    createProbeChecker(),
    checkModules,
    checkAgentConfig,
    checkTaintRules,
    checkAdapterRules,
    checkEtcd,
  ];
  const counts = { errors: 0, warnings: 0 };
  const print = (line: string): void => write(`${printable(line)}\n`);
  const report = (diagnostic: Diagnostic): void => {
    counts[`${diagnostic.severity}s`]++;
    print(formatDiagnostic(diagnostic));
  };
  const { files, errors } = await listFiles(paths);
  errors.forEach(report);
  if (files.length + errors.length === 0)
    report({ severity: "error", source: paths.join(", "), message: "holds no YAML or JSON file" });
  for (const file of files) {
    const { diagnostics, explanation, recognized } = await checkFile(file, checkers);
    diagnostics.forEach(report);
    if (diagnostics.length === 0) print(`${file}: ${recognized ? "ok" : "nothing here for Picket to check"}`);
    for (const line of explanation) print(`  ${line}`);
  }
  return counts;
}

async function checkFile(file: string, checkers: readonly Checker[]): Promise<Findings> {
  const findings: Findings = { diagnostics: [], explanation: [], recognized: false };
  try {
    const documents = await readDocuments(file);
    for (const document of documents) {
      const explained = explainDocument(document);
      findings.explanation.push(...(explained?.lines ?? []));
      const verdicts = [explained?.diagnostics, ...(await Promise.all(checkers.map((check) => check(document))))];
      findings.recognized ||= verdicts.some(Boolean);
      findings.diagnostics.push(...verdicts.flatMap((diagnostics) => diagnostics ?? []));
    }
    // Manifests of other kinds live beside Probes. Anything else may be one of our files with its top key misspelt.
    const stranger = findings.recognized ? undefined : documents.find((document) => kindOf(document) === undefined);
    if (stranger) findings.diagnostics.push(stranger.diagnose([], UNKNOWN));
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    findings.diagnostics.push(...error.diagnostics);
  }
  return findings;
}
