// Turns the types of packages/api into JSON Schemas, with the project's own compiler. The libraries that do this need
// TypeScript 6 or older.
import { join } from "node:path";
import { API, type Checker, SymbolFlags, type Type, TypeFlags } from "typescript/sync";
import { ROOT } from "../files.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

export const referenceTo = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

/** The schemas of these exported types, and of the exported types that they use, by name. */
export function schemasOfTypes(names: readonly string[]): Record<string, JsonSchema> {
  const api = new API({ cwd: ROOT });
  try {
    const entry = join(ROOT, "packages/api/src/index.ts");
    const options = { strict: true, allowImportingTsExtensions: true, noEmit: true, lib: ["es2023"], types: [] };
    const program = api.createProgram([entry], options);
    const { checker } = program.getProject();
    const source = program.getSourceFile(entry);
    const module = source && checker.getSymbolAtLocation(source);
    const exported = (module ? checker.getExportsOfModule(module) : [])
      .filter(({ flags }) => flags & (SymbolFlags.Interface | SymbolFlags.TypeAlias))
      .map((symbol) => ({
        name: symbol.name,
        type: checker.getDeclaredTypeOfSymbol(symbol),
        description: symbol.getDocumentationComment(checker),
      }));
    const writer = new SchemaWriter(checker, exported);
    for (const name of names) writer.add(name);
    return Object.fromEntries([...writer.schemas].sort(([a], [b]) => (a < b ? -1 : 1)));
  } finally {
    api.close();
  }
}

interface ExportedType {
  readonly name: string;
  readonly type: Type;
  readonly description: string;
}

class SchemaWriter {
  readonly schemas = new Map<string, JsonSchema>();
  readonly #checker: Checker;
  readonly #exported: readonly ExportedType[];

  constructor(checker: Checker, exported: readonly ExportedType[]) {
    this.#checker = checker;
    this.#exported = exported;
  }

  add(name: string): void {
    if (this.schemas.has(name)) return;
    const found = this.#exported.find((one) => one.name === name);
    if (!found) throw new Error(`packages/api exports no type ${name}`);
    // A type may contain itself.
    this.schemas.set(name, {});
    this.schemas.set(name, described(this.#spellOut(found.type), found.description));
  }

  #schemaOf(type: Type): JsonSchema {
    const name = this.#exported.find((one) => one.type.id === type.id)?.name;
    if (name === undefined) return this.#spellOut(type);
    this.add(name);
    return referenceTo(name);
  }

  #spellOut(type: Type): JsonSchema {
    if (type.flags & TypeFlags.String) return { type: "string" };
    if (type.flags & TypeFlags.Number) return { type: "number" };
    if (type.flags & TypeFlags.Null) return { type: "null" };
    if (type.isStringLiteralType()) return { type: "string", enum: [type.value] };
    if (type.isUnionType()) return this.#union(type.getTypes().filter((one) => !isUndefined(one)));
    const items = this.#checker.isArrayType(type) ? type.getNumberIndexType() : undefined;
    if (items) return { type: "array", items: this.#schemaOf(items) };
    if (type.isObjectType() || type.isIntersectionType()) return this.#object(type);
    throw new Error(`cannot write ${this.#checker.typeToString(type)} as a JSON Schema`);
  }

  #union(members: readonly Type[]): JsonSchema {
    if (members.every((one) => one.isBooleanLiteralType())) return { type: "boolean" };
    if (members.every((one) => one.isStringLiteralType()))
      return { type: "string", enum: members.map(({ value }) => value) };
    const [first, ...others] = members.map((one) => this.#schemaOf(one));
    return first && others.length === 0 ? first : { anyOf: [first, ...others] };
  }

  #object(type: Type): JsonSchema {
    const values = type.getStringIndexType();
    if (values) return { type: "object", additionalProperties: this.#schemaOf(values) };
    const properties: Record<string, JsonSchema> = {};
    const required: string[] = [];
    for (const field of type.getProperties()) {
      const fieldType = this.#checker.getTypeOfSymbol(field);
      if (isUndefined(fieldType)) continue;
      properties[field.name] = described(this.#schemaOf(fieldType), field.getDocumentationComment(this.#checker));
      if (!(field.flags & SymbolFlags.Optional)) required.push(field.name);
    }
    return { type: "object", required, properties };
  }
}

function isUndefined({ flags }: Type): boolean {
  return (flags & TypeFlags.Undefined) !== 0;
}

function described(schema: JsonSchema, comment: string): JsonSchema {
  return comment ? { description: comment.replace(/\s+/g, " ").trim(), ...schema } : schema;
}
