import { isMapping, type Path } from "@picket/documents";

/** The fields that have a `_file` form in blackbox.yml, and so a `_secret` form in a ProbeModule. */
export const FIELDS_FROM_FILES = [
  "bearer_token",
  "body",
  "ca",
  "cert",
  "client_certificate_key",
  "client_secret",
  "credentials",
  "key",
  "password",
  "username",
];

/** The keys of these mappings are names that users choose, and not fields. */
const NAMED_BY_USERS = ["save", "claims", "endpoint_params", "metadata", "proxy_connect_header"];

/** A header may be called anything, and its own keys are fields all the same. */
export function isNamedByUsers(path: Path): boolean {
  return NAMED_BY_USERS.includes(String(path.at(-1))) && path.at(-2) !== "http_headers";
}

/** A place where a ProbeModule names a Secret. */
export interface SecretField {
  readonly path: Path;
  /** The field that gets the value. */
  readonly field: string;
  /** What is written there, which should be `{name, key}`. */
  readonly written: unknown;
}

/** Yields each field of a spec as it is written, with its path. */
export function* fieldsIn(value: unknown, path: Path = []): Generator<{ path: Path; key: string; value: unknown }> {
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* fieldsIn(item, [...path, index]);
  for (const [key, inner] of Object.entries(isMapping(value) ? value : {})) {
    yield { path: [...path, key], key, value: inner };
    if (!isNamedByUsers([...path, key])) yield* fieldsIn(inner, [...path, key]);
  }
}

export function* secretFieldsIn(spec: unknown): Generator<SecretField> {
  for (const { path, key, value } of fieldsIn(spec)) {
    const field = key.replace(/_secret$/, "");
    const takesSecret = FIELDS_FROM_FILES.includes(field) || (path.length === 2 && path[0] === "variables");
    if (field !== key && takesSecret && value !== null) yield { path, field, written: value };
    // By the rule it is client_secret_secret, which nobody would think of.
    else if (key === "client_secret" && isMapping(value)) yield { path, field: key, written: value };
    // A header's `files` become items of its `secrets`.
    const items = key === "secrets" && Array.isArray(value) ? [...value.entries()] : [];
    for (const [index, item] of items) if (isMapping(item)) yield { path: [...path, index], field: key, written: item };
  }
}

/** Makes a copy of the spec with a value in place of each Secret, which is then a module as blackbox.yml could hold it. */
export function withSecretValues(spec: unknown, valueFor: (field: SecretField) => string | Buffer): unknown {
  const copy = copyOf(spec);
  for (const found of [...secretFieldsIn(copy)]) {
    const key = found.path.at(-1) as string | number;
    const parent = found.path.slice(0, -1).reduce((value, step) => value[step as string] as Fields, copy as Fields);
    if (typeof key === "string") delete parent[key];
    parent[typeof key === "string" ? found.field : key] = valueFor(found);
  }
  return copy;
}

type Fields = Record<string, unknown>;

/** Unlike `structuredClone`, it gives what YAML's aliases share a copy each, and keeps a Buffer a Buffer. */
export function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  return isMapping(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, copyOf(one)])) : value;
}
