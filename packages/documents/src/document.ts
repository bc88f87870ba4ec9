import { LineCounter, parseAllDocuments, type YAMLError } from "yaml";
import { type Diagnostic, DocumentError, formatField, type Path } from "./diagnostic.ts";
import { readText } from "./text.ts";
import { Tree } from "./tree.ts";

/** One YAML document or JSON value, and the way back from a field to its line. */
export interface Document {
  readonly source: string;
  /**
   * From a file, every scalar is the text as written (`1.10`, `yes`), null, or a Buffer for `!!binary`: only a
   * field's schema knows its type (see `fields`). Aliases and `<<` merges are resolved.
   */
  readonly value: unknown;
  /** The line of the field, or of its nearest parent that exists. */
  lineOf(path: Path): number | undefined;
  /** Whether the scalar was written without quotes, for formats that tell `true` from `"true"`. */
  isPlain(path: Path): boolean;
  diagnose(path: Path, message: string, severity?: Diagnostic["severity"]): Diagnostic;
  /** The part at `path` as a document of its own, such as one item of a List. */
  at(path: Path): Document;
  /** Parses the text at `path`, such as a file in a ConfigMap. Lines are those of the outer file. */
  parseAt(path: Path): Document[];
}

interface Origin {
  readonly tree: Tree;
  readonly lineAt: (offset: number) => number;
}

/** The documents of a YAML or JSON file, less the empty ones. Throws DocumentError. */
export async function readDocuments(path: string): Promise<Document[]> {
  return parseDocuments(await readText(path), path);
}

export function parseDocuments(text: string, source: string): Document[] {
  return parse(text, source, (line) => line);
}

/** A value that came from no file, such as an object from the API server. */
export function documentOf(value: unknown, source: string): Document {
  return view(value, source, undefined, []);
}

function parse(text: string, source: string, outerLine: (line: number) => number): Document[] {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => outerLine(lineCounter.linePos(offset).line);
  const refuse = (offset: number, message: string): DocumentError =>
    new DocumentError([{ severity: "error", source, line: lineAt(offset), message }]);
  // Files joined with `cat` keep their byte order marks, each at the start of a line.
  const clean = text.replace(/\r\n?/g, "\n").replace(/(^|\n)\uFEFF/g, "$1");
  // Tree finds duplicate keys itself, in linear time.
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter } as const;
  return parseAllDocuments(clean, { ...options, resolveKnownTags: false }).flatMap((parsed) => {
    const [error] = parsed.errors;
    if (error) throw refuse(error.pos[0], explain(error));
    const tree = new Tree(parsed, refuse);
    return tree.value === null ? [] : [view(tree.value, source, { tree, lineAt }, [])];
  });
}

function explain(error: YAMLError): string {
  if (error.code === "TAB_AS_INDENT") return "a tab is used for indentation; use spaces";
  if (error.code === "BLOCK_AS_IMPLICIT_KEY") {
    return `not valid YAML: ${error.message}; check the indentation, and quote any value that holds ": "`;
  }
  return `not valid YAML: ${error.message}`;
}

function view(value: unknown, source: string, origin: Origin | undefined, base: Path): Document {
  const find = (path: Path): ReturnType<Tree["find"]> | undefined => origin?.tree.find([...base, ...path]);
  const lineOf = (path: Path): number | undefined => origin?.lineAt(find(path)?.offset ?? 0);
  const valueAt = (path: Path): unknown =>
    path.reduce<unknown>((parent, key) => (parent as Record<PropertyKey, unknown> | null | undefined)?.[key], value);
  return {
    source,
    value,
    lineOf,
    isPlain: (path) => (origin ? find(path)?.style === "PLAIN" : typeof valueAt(path) !== "string"),
    diagnose: (path, message, severity = "error") => ({
      severity,
      source,
      line: lineOf(path),
      field: formatField(path) || undefined,
      message,
    }),
    at: (path) => view(valueAt(path), source, origin, [...base, ...path]),
    parseAt(path) {
      const keyLine = lineOf(path);
      // Only a `|` block keeps its lines; anything in a quoted string is put on the line of its key.
      const keepsLines = keyLine === undefined || find(path)?.style === "BLOCK_LITERAL";
      return parse(String(valueAt(path) ?? ""), source, (line) => (keyLine ?? 0) + (keepsLines ? line : 0));
    },
  };
}
