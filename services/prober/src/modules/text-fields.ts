import { secretUrl } from "@picket/service/passwords";
import { SecretValue } from "@picket/service/secret";
import * as z from "zod";

// The kinds of text that a module may hold. Masks and grants follow from the kind alone: a SecretValue is masked wherever
// a module is shown, and a module that holds one serves other namespaces only with a grant.

interface PlainMark {
  readonly isPlain?: true;
}

/** Text that a schema has declared to be no credential. The mark exists only in the type. */
export type PlainText = string & PlainMark;
/** A file that a schema has declared as one. `String(file)` is its path. */
export type ModuleFile = SecretValue<{ path: string }> | (PlainText & { readonly isFile: true });

/** `Name`, unless `Text` is declared plain or is one of a fixed set of words. */
type IfUndeclared<Text, Name> = "isPlain" extends keyof Text
  ? never
  : string extends Text
    ? Name
    : Text extends string
      ? never
      : Name;

/** The names of the fields in `Value`, at any depth, that may hold text which is neither a SecretValue nor declared plain. */
type UndeclaredFields<Value, Name = never> = Value extends SecretValue<unknown> | number | boolean | null | undefined
  ? never
  : Value extends readonly (infer Item)[]
    ? UndeclaredFields<Item, Name>
    : Value extends Readonly<Record<string, unknown>>
      ? { [Key in keyof Value]-?: UndeclaredFields<Value[Key], string extends Key ? Name : Key> }[keyof Value]
      : IfUndeclared<Value, Name>;

/** Makes a bare `z.string()` in a driver's schema a type error that names the field. */
export type RequireDeclaredText<Settings> = [UndeclaredFields<Settings>] extends [never]
  ? unknown
  : { "declare with plainText, secret or credentialFile": UndeclaredFields<Settings> };

/** Declares that what `schema` reads is no credential. */
export function plain<Value>(schema: z.ZodType<Value>): z.ZodType<Value & PlainMark> {
  return schema as z.ZodType<Value & PlainMark>;
}

const textOrBinary = z.preprocess((value) => (Buffer.isBuffer(value) ? value.toString() : value), z.string());
const bytes = z.custom<string | Buffer>(
  (value) => typeof value === "string" || Buffer.isBuffer(value),
  "must be text or !!binary",
);

export const plainText = plain(textOrBinary);
export const requiredText = plain(z.string().min(1, "required"));
/** Text, or the bytes of a `!!binary` value. */
export const plainBytes = plain(bytes);

/** An empty secret is absent, as in Go. */
export const secret = textOrBinary.transform((value) => (value ? new SecretValue(value) : undefined)).optional();
export const secretBytes = bytes
  .transform((value) => (value.length > 0 ? new SecretValue(value) : undefined))
  .optional();
/** An item of a list or a map, where an empty secret still counts. */
export const secretItem = textOrBinary.transform((value) => new SecretValue(value));
/** A URL of which only the password is secret. */
export const urlWithLogin = textOrBinary.transform((value) => (value ? secretUrl(value) : undefined)).optional();

/** A file that holds a credential. Its path is shown. */
export const credentialFile = textOrBinary.transform((path) => (path && new SecretValue({ path }, path)) as ModuleFile);
/** A file that anyone may see, such as a certificate. */
export const publicFile = textOrBinary as z.ZodType as z.ZodType<ModuleFile>;

export function isCredentialFile(value: unknown): value is ModuleFile {
  return value instanceof SecretValue && (value.reveal() as { path?: unknown }).path === String(value);
}
