import { explainDocument } from "@picket/controller/explain";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  isMapping,
  kindOf,
  manifestsOf,
  parseFile,
} from "@picket/documents";
import { isOfKind, readObject } from "@picket/kinds/read";
import { PICKET_KINDS } from "@picket/kinds/registry";
import { isRuleFile } from "@picket/operator/validate";
import { describeError } from "@picket/service/errors";
import { findEmbedded, isAdapterHelmValues } from "./embedded.ts";
import { findKindTypo, findListTypo } from "./typos.ts";

/** Takes one object or one file's document, never a List or a ConfigMap. Returns undefined if that is not its own. */
export type Validator = (document: Document) => Verdict | Promise<Verdict>;
type Verdict = readonly Diagnostic[] | undefined;

export interface Validators {
  readonly objects: readonly Validator[];
  /** It is asked first, and takes a whole document, which may be a list. */
  readonly whole: Validator;
}

export interface FileReport {
  readonly diagnostics: Diagnostic[];
  readonly explanation: string[];
  /** How many objects and files a validator took. */
  validated: number;
}

const UNKNOWN_FILE =
  "not a kind of file that Picket reads: Probes, blackbox.yml, prometheus.yml, Picket's own objects, workloads, taint rules, " +
  "or settings of the node agent, node-problem-detector or prometheus-adapter";
const HELM_VALUES =
  "Picket does not read Helm values; give it what the chart makes of them, or this part as a file of its own";

/** A file may hold only one document with each of these keys. Its service ignores a second, or refuses the file. */
const ONE_TO_A_FILE = { modules: "warning", npc: "error", plugin: "error", checks: "error" } as const;

/** Hands everything in a file to the validators. Whatever goes wrong is an error of that file. */
export async function validateFile(
  file: string,
  read: () => Promise<string>,
  validators: Validators,
): Promise<FileReport> {
  const validation = new FileValidation(validators.objects);
  try {
    const { documents, errors } = parseFile(await read(), file);
    validation.report(errors);
    if (documents.length + errors.length === 0)
      validation.report([{ severity: "warning", source: file, message: "the file is empty" }]);
    for (const document of documents.filter((one) => !isRuleFile(one))) {
      const diagnostics = await validators.whole(document);
      validation.report(diagnostics ?? []);
      if (diagnostics) validation.fileReport.validated++;
      else await validation.validateDocument(document);
    }
    validation.report(findRepeats(documents));
  } catch (error) {
    validation.report(diagnosticsOf(error, { severity: "error", source: file }));
  }
  return validation.fileReport;
}

class FileValidation {
  readonly fileReport: FileReport = { diagnostics: [], explanation: [], validated: 0 };
  readonly #validators: readonly Validator[];

  constructor(validators: readonly Validator[]) {
    this.#validators = [(document) => this.#explain(document), ...validators];
  }

  report(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.fileReport.diagnostics.push(diagnostic);
  }

  async validateDocument(document: Document): Promise<void> {
    const typo = findListTypo(document);
    if (typo) return this.report([typo]);
    // The API server leaves the kind out of the items of a list such as ServiceList.
    const mayLackKinds = /^(?!Probe).+List$/.test(kindOf(document) ?? "");
    let hasReportedUnknown = false;
    for (const object of manifestsOf(document)) {
      if (!mayLackKinds && lacksKind(object)) {
        this.report([object.diagnose(["kind"], "required")]);
        continue;
      }
      // Objects of other kinds are passed over. Anything else may be a file of Picket's with its top key misspelt.
      const isKnown = (await this.#validateObject(object)) || kindOf(object) !== undefined;
      if (!isKnown && !mayLackKinds && !hasReportedUnknown) {
        this.report([object.diagnose([], UNKNOWN_FILE)]);
        hasReportedUnknown = true;
      }
    }
  }

  /** Says whether it is, or holds, anything of Picket's. */
  async #validateObject(object: Document): Promise<boolean> {
    const kind = kindOf(object);
    const isTaken = kind !== "ConfigMap" && !isAdapterHelmValues(object) && (await this.#runValidators(object));
    // Taint rules have the form of Helm values, so other files of Picket's may be embedded beside them.
    if (isTaken && object.at(["npc"]).value === undefined) return true;
    const typo = isTaken || kind === undefined ? undefined : findKindTypo(object);
    if (typo) this.report([typo]);
    const embedded = findEmbedded(object);
    for (const found of embedded) {
      if ("error" in found) this.report([found.error]);
      else if (kindOf(found.document)) await this.validateDocument(found.document);
      else {
        const isKnown = await this.#runValidators(found.document);
        if (!isKnown) this.report([found.document.diagnose([], UNKNOWN_FILE)]);
      }
    }
    const isValues = embedded.length > 0 && kind === undefined && !isTaken;
    if (isValues) this.report([object.diagnose([], HELM_VALUES, "warning")]);
    return isTaken || embedded.length > 0;
  }

  /** Says whether any validator took it. One of Picket's kinds that none takes is validated by its definition. */
  async #runValidators(document: Document): Promise<boolean> {
    let isTaken = false;
    for (const validate of this.#validators) {
      let diagnostics: readonly Diagnostic[] | undefined;
      try {
        diagnostics = await validate(document);
      } catch (error) {
        diagnostics = diagnosticsOf(error, document.diagnose([], ""));
      }
      this.report(diagnostics ?? []);
      isTaken ||= diagnostics !== undefined;
    }
    const kind = isTaken ? undefined : PICKET_KINDS.find((one) => isOfKind(document, one));
    if (kind) {
      const result = readObject(kind, document);
      this.report(result.ok ? [] : result.errors);
      isTaken = true;
    }
    if (isTaken) this.fileReport.validated++;
    return isTaken;
  }

  #explain(document: Document): Diagnostic[] | undefined {
    const explained = explainDocument(document);
    for (const line of explained?.lines ?? []) this.fileReport.explanation.push(line);
    return explained?.diagnostics;
  }
}

function lacksKind(object: Document): boolean {
  return kindOf(object) === undefined && object.at(["apiVersion"]).value !== undefined;
}

function diagnosticsOf(error: unknown, place: Omit<Diagnostic, "message">): readonly Diagnostic[] {
  if (error instanceof DocumentError) return error.diagnostics;
  return [{ ...place, message: `cannot be checked: ${describeError(error)}` }];
}

function findRepeats(documents: readonly Document[]): Diagnostic[] {
  return Object.entries(ONE_TO_A_FILE).flatMap(([key, severity]) => {
    const [, second] = documents.filter(({ value }) => isMapping(value) && key in value && !("kind" in value));
    return (
      second?.diagnose([key], "appears in two documents, and a file takes one; join or split them", severity) ?? []
    );
  });
}
