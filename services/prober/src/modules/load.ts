import {
  type Diagnostic,
  type Document,
  DocumentError,
  decode,
  documentOf,
  kindOf,
  manifestsOf,
  type Path,
  parseDocuments,
} from "@picket/documents";
import { Secret } from "@picket/service/secret";
import { adviseOn } from "./advice.ts";
import { type ModuleConfig, modulesFile } from "./schema.ts";

export type Modules = ReadonlyMap<string, ModuleConfig>;

export interface LoadedModules {
  readonly modules: Modules;
  readonly warnings: readonly Diagnostic[];
}

const MODULES_KEY = /^(?:\uFEFF|[ \t{]*)["']?modules["']?[ \t]*:/m;

const BUILT_IN = {
  http_2xx: { prober: "http", http: { preferred_ip_protocol: "ip4" } },
  http_post_2xx: { prober: "http", http: { preferred_ip_protocol: "ip4", method: "POST" } },
  tcp_connect: { prober: "tcp", tcp: { preferred_ip_protocol: "ip4" } },
  icmp: { prober: "icmp", icmp: { preferred_ip_protocol: "ip4" } },
};

/** The modules in force without a file. They prefer IPv4, since most clusters have no IPv6 route out. */
export async function builtInModules(extra: object = {}): Promise<Modules> {
  return (await decodeModules(documentOf({ modules: { ...BUILT_IN, ...extra } }, "built-in modules"))).modules;
}

/** Reads blackbox.yml, or manifests among which one ConfigMap holds it. Throws DocumentError. */
export async function parseModules(text: string, source: string): Promise<LoadedModules> {
  const documents = parseDocuments(text, source).flatMap(manifestsOf);
  const [first, second] = documents.flatMap((document) => (kindOf(document) ? modulesInConfigMap(document) : document));
  if (!first) {
    const message = 'has no modules; it needs a "modules:" key, or a ConfigMap that holds a file with one';
    throw new DocumentError([{ severity: "error", source, message }]);
  }
  const loaded = await decodeModules(first);
  if (!second) return loaded;
  const ignored = second.diagnose([], "only the first set of modules is used; move these into it", "warning");
  return { ...loaded, warnings: [...loaded.warnings, ignored] };
}

/** The files in a ConfigMap that define modules. None for any other kind of object. */
export function modulesInConfigMap(manifest: Document): Document[] {
  if (kindOf(manifest) !== "ConfigMap") return [];
  return Object.entries(manifest.at(["data"]).value ?? {})
    .filter(([, content]) => typeof content === "string" && MODULES_KEY.test(content))
    .flatMap(([name]) => manifest.parseAt(["data", name]))
    .filter(({ value }) => Object.hasOwn(value as object, "modules"));
}

/** Throws DocumentError. */
export async function decodeModules(document: Document): Promise<LoadedModules> {
  const decoded = decode(document, modulesFile);
  if (!decoded.ok) throw new DocumentError(decoded.errors);
  const modules = new Map(Object.entries(decoded.value.modules ?? {}));
  const errors = [...wronglyQuoted(document, decoded.value, []), ...(await checkExpressions(document, modules))];
  if (errors.length > 0) throw new DocumentError(errors);
  const warnings = [...modules].flatMap(([name, module]) =>
    [...adviseOn(module)].map(([path, message]) => document.diagnose(["modules", name, ...path], message, "warning")),
  );
  for (const [name, { http }] of modules) {
    if (http.oauth2?.claims)
      http.oauth2.claims = new Secret(typed(document.at(["modules", name, "http", "oauth2", "claims"])));
  }
  return { modules, warnings };
}

/** blackbox_exporter refuses `"true"` and `"200"`, and a file that passes here should load there too. */
function* wronglyQuoted(document: Document, decoded: unknown, path: Path): Generator<Diagnostic> {
  const written = document.at(path).value;
  if (typeof decoded === "object" && decoded !== null && !Buffer.isBuffer(decoded) && written) {
    for (const [key, value] of Object.entries(decoded)) {
      yield* wronglyQuoted(document, value, [...path, Array.isArray(decoded) ? Number(key) : key]);
    }
  } else if (typeof written === "string" && !document.isPlain(path)) {
    const isText = typeof decoded === "number" || (typeof decoded === "boolean" && /^(?:true|false)$/i.test(written));
    if (isText) yield document.diagnose(path, `must be a ${typeof decoded}, not text; remove the quotes`);
  }
}

async function checkExpressions(document: Document, modules: Modules): Promise<Diagnostic[]> {
  const errors: Diagnostic[] = [];
  for (const [name, { http }] of modules) {
    for (const field of ["fail_if_body_json_matches_cel", "fail_if_body_json_not_matches_cel"] as const) {
      const source = http[field];
      const fault = source !== undefined && (await import("../http/cel.ts")).expressionFault(source);
      if (fault) errors.push(document.diagnose(["modules", name, "http", field], fault));
    }
  }
  return errors;
}

/** JWT claims have no schema, so their scalars get the types that YAML gives them. */
function typed<T>(document: Document): T {
  const { value } = document;
  if (Array.isArray(value)) return value.map((_, index) => typed(document.at([index]))) as T;
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(Object.keys(value).map((key) => [key, typed(document.at([key]))])) as T;
  }
  const isLiteral = document.isPlain([]) && /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/.test(String(value));
  return isLiteral ? JSON.parse(String(value)) : (value as T);
}
