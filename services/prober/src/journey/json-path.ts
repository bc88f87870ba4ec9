const SEGMENT = /\.([^.[\]"]+)|\[(\d+)\]|\["([^"]*)"\]/g;

/** Reads a path such as `data.items[0].id` or `$["a.b"]` into its keys. It gives undefined for anything else. */
export function parseJsonPath(path: string): string[] | undefined {
  const rooted = path.replace(/^\$(?=[.[]|$)/, "");
  const text = rooted === "" || /^[.[]/.test(rooted) ? rooted : `.${rooted}`;
  if (path === "" || text.replace(SEGMENT, "") !== "") return undefined;
  return Array.from(text.matchAll(SEGMENT), ([, name, index, quoted]) => name ?? index ?? (quoted as string));
}

/** The text, number or truth value at these keys of a value from `parseJson`. */
export function scalarAt(json: unknown, keys: readonly string[]): string | number | boolean | undefined {
  let value = json;
  for (const key of keys) {
    if (value instanceof Map) value = value.get(key);
    else value = Array.isArray(value) && /^\d+$/.test(key) ? value[Number(key)] : undefined;
  }
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? value : undefined;
}
