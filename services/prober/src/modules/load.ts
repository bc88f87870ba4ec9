import {
  type Diagnostic,
  type Document,
  DocumentError,
  decode,
  documentOf,
  isMapping,
  kindOf,
  manifestsOf,
  parseDocuments,
} from "@picket/documents";
import { SecretValue } from "@picket/service/secret";
import { DRIVERS } from "../drivers.ts";
import { validateJourney } from "../journey/schema.ts";
import type { Advice } from "../probe/driver.ts";
import { adviseOn, inBlock } from "./advice.ts";
import { IPV4_FIRST } from "./common-schema.ts";
import { blocksOf, byName, type ModuleConfig, moduleSchema, modulesFile } from "./schema.ts";
import { walk } from "./walk.ts";

export type ModulesByName = ReadonlyMap<string, ModuleConfig>;

export interface LoadedModules {
  readonly modules: ModulesByName;
  readonly warnings: readonly Diagnostic[];
}

export const MODULES_KEY = /^[\s{]{0,64}["']?modules["']?[ \t]*:/m;

/** Anyone who can write a Probe may use these. So not every URL scheme's module is here: `unix` has no guard. */
const BUILT_IN = {
  http_2xx: { prober: "http", http: IPV4_FIRST },
  http_post_2xx: { prober: "http", http: { ...IPV4_FIRST, method: "POST" } },
  tcp_connect: { prober: "tcp", tcp: IPV4_FIRST },
  icmp: { prober: "icmp", icmp: IPV4_FIRST },
  websocket: { prober: "websocket", websocket: IPV4_FIRST },
};

export const BUILT_IN_NAMES: readonly string[] = Object.keys(BUILT_IN);

/** The modules in force without a file. `extra` adds more, as a file would have them. */
export async function builtInModules(extra: object = {}): Promise<ModulesByName> {
  return (await decodeModules(documentOf({ modules: { ...BUILT_IN, ...extra } }, "built-in modules"))).modules;
}

/** Reads blackbox.yml, or manifests among which one ConfigMap holds it. Throws DocumentError. */
export async function parseModules(text: string, source: string): Promise<LoadedModules> {
  const [first, second] = findModules(text, source);
  const loaded = await decodeModules(first);
  if (!second) return loaded;
  const ignored = second.diagnose([], "only the first set of modules is used; move these into it", "warning");
  return { ...loaded, warnings: [...loaded.warnings, ignored] };
}

/** The sets of modules in a file. Throws DocumentError if there is none. */
export function findModules(text: string, source: string): [Document, ...Document[]] {
  const documents = parseDocuments(text, source).flatMap(manifestsOf);
  const [first, ...rest] = documents.flatMap((document) =>
    kindOf(document) ? modulesInConfigMap(document) : document,
  );
  if (first) return [first, ...rest];
  const message = 'has no modules; it needs a "modules:" key, or a ConfigMap that holds a file with one';
  throw new DocumentError([{ severity: "error", source, message }]);
}

/** The files in a ConfigMap that define modules. Any other kind of object has none. */
function modulesInConfigMap(manifest: Document): Document[] {
  if (kindOf(manifest) !== "ConfigMap") return [];
  return Object.entries(manifest.at(["data"]).value ?? {})
    .filter(([, content]) => typeof content === "string" && MODULES_KEY.test(content))
    .flatMap(([name]) => manifest.parseAt(["data", name]))
    .filter(({ value }) => Object.hasOwn(value as object, "modules"));
}

/** Throws DocumentError. */
async function decodeModules(file: Document): Promise<LoadedModules> {
  const { modules, errors } = await decodeEach(file);
  if (errors.size > 0) throw new DocumentError([...errors.values()].flat());
  return { modules, warnings: warningsOf(file, modules) };
}

export function warningsOf(file: Document, modules: ModulesByName): Diagnostic[] {
  return [...modules].flatMap(([name, module]) =>
    adviseOn(module).map(([path, message]) => file.diagnose(["modules", name, ...path], message, "warning")),
  );
}

/** The sound modules of a file, and the errors of the others by name. Errors outside any module have the name "". */
export async function decodeEach(
  file: Document,
): Promise<{ modules: ModulesByName; errors: Map<string, Diagnostic[]> }> {
  const modules = new Map<string, ModuleConfig>();
  const errors = new Map<string, Diagnostic[]>();
  const outline = decode(file, modulesFile, [], 1);
  if (!outline.ok) errors.set("", outline.errors);
  const named = decode(file.at(["modules"]), byName, [], 1);
  for (const name of named.ok ? Object.keys(named.value) : []) {
    const path = ["modules", name];
    const parsed = decode(file, moduleSchema, path);
    if (!parsed.ok) {
      errors.set(name, parsed.errors);
      continue;
    }
    const written = file.at(path);
    const mistakes = [...findWronglyQuoted(written, parsed.value), ...(await validateModule(parsed.value))];
    const diagnostics = mistakes.map(([field, message]) => file.diagnose([...path, ...field], message));
    if (diagnostics.length > 0) errors.set(name, diagnostics);
    else modules.set(name, withTypedClaims(written, parsed.value));
  }
  return { modules, errors };
}

/** blackbox_exporter refuses `"true"` and `"200"`, and a file that passes here should load there too. */
function* findWronglyQuoted(written: Document, module: ModuleConfig): Generator<Advice> {
  for (const { path, value } of walk(module)) {
    if (typeof value !== "number" && typeof value !== "boolean") continue;
    const text = written.at(path).value;
    if (typeof text !== "string" || written.isPlain(path)) continue;
    if (typeof value === "boolean" && !/^(?:true|false)$/i.test(text)) continue;
    yield [path, `must be a ${typeof value}, not text; remove the quotes`];
  }
}

/** Finds the errors that the schema cannot. */
export async function validateModule(module: ModuleConfig): Promise<Advice[]> {
  const errors = [...validateJourney(module)];
  if (module.steps && module.all_addresses) errors.push([["all_addresses"], "cannot be set in a module with steps"]);
  const written = DRIVERS.map((driver) => ({ path: [driver.name], driver, settings: module[driver.name] }));
  for (const { path, driver, settings } of [...written, ...(module.steps ? blocksOf(module) : [])]) {
    const found = isMapping(settings) ? await driver.validate?.(settings) : undefined;
    for (const error of found ?? []) errors.push(inBlock(path, error));
  }
  return errors;
}

/** Reads the `claims` of each `oauth2` block again, since only the document knows which scalars are quoted. */
function withTypedClaims(written: Document, module: ModuleConfig): ModuleConfig {
  for (const { path, value } of walk(module)) {
    if (path.at(-1) !== "oauth2" || !isMapping(value) || !value.claims) continue;
    // A step that has no `oauth2` of its own has that of the `http` block.
    const own = written.at([...path, "claims"]);
    value.claims = new SecretValue(typed(own.value ? own : written.at(["http", "oauth2", "claims"])));
  }
  return module;
}

/** JWT claims have no schema, so their scalars get the types that YAML gives them. */
export function typed<T>(document: Document): T {
  const { value } = document;
  if (Array.isArray(value)) return value.map((_, index) => typed(document.at([index]))) as T;
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(Object.keys(value).map((key) => [key, typed(document.at([key]))])) as T;
  }
  const isLiteral = document.isPlain([]) && /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/.test(String(value));
  return isLiteral ? JSON.parse(String(value)) : (value as T);
}
