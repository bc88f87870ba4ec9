import { type Diagnostic, type Document, decode, isMapping, type Path } from "@picket/documents";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { readObject } from "@picket/kinds/read";
import { type SecretReference, secretReference } from "@picket/kinds/secret-reference";
import * as z from "zod";
import { adviseOn, whyUnusable } from "../modules/advice.ts";
import { typed, validateModule } from "../modules/load.ts";
import { type ModuleConfig, moduleSchema } from "../modules/schema.ts";
import { walk } from "../modules/walk.ts";
import type { Advice } from "../probe/driver.ts";
import { refuseDecoded, refuseFiles, refuseWritten } from "./rules.ts";
import { copyOf, type SecretField, secretFieldsIn, withSecretValues } from "./secret-fields.ts";

/** The operator asks the API server for each of them three times a minute. */
const MAX_SECRETS = 8;

export interface DecodedTeamModule {
  /** It is undefined if there is any error. */
  readonly config?: ModuleConfig;
  readonly secrets: readonly SecretReference[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Gives the value of a Secret for one field. */
export type SecretLookup = (reference: SecretReference, field: string) => string | Buffer;

/** Validates the `spec` of a ProbeModule, and makes a module of it. */
export async function decodeTeamModule(
  object: Document,
  lookUp: SecretLookup,
  servesOthers = false,
): Promise<DecodedTeamModule> {
  const spec = object.at(["spec"]).value as Readonly<Record<string, unknown>>;
  const locate = (found: Iterable<Advice>, severity?: Diagnostic["severity"]): Diagnostic[] =>
    Array.from(found, ([path, message]) => object.diagnose(["spec", ...path], inTeamTerms(message), severity));
  const refused = locate(refuseWritten(spec));
  if (refused.length > 0) return { secrets: [], diagnostics: refused };
  const { secrets, errors } = readReferences(object);
  if (errors.length > 0) return { secrets, diagnostics: errors };

  const valueFor = ({ written, field }: SecretField): string | Buffer => lookUp(secretReference.parse(written), field);
  const schema = z.preprocess((written) => withSecretValues(written, valueFor), moduleSchema);
  const decoded = decode(object, schema, ["spec"]);
  if (!decoded.ok) {
    return { secrets, diagnostics: decoded.errors.map((error) => ({ ...error, message: inTeamTerms(error.message) })) };
  }
  const config = decoded.value;
  const files = locate(refuseFiles(config));
  if (files.length > 0) return { secrets, diagnostics: files };
  const unusable = whyUnusable(config);
  const mistakes = [
    ...(unusable ? [unusable] : await validateModule(config)),
    ...refuseDecoded(config, { namesSecrets: secrets.length > 0, servesOthers }),
  ];
  if (mistakes.length > 0) return { secrets, diagnostics: locate(mistakes) };
  return { config, secrets, diagnostics: locate(adviseOn(config), "warning") };
}

function readReferences(object: Document): { secrets: SecretReference[]; errors: Diagnostic[] } {
  const secrets: SecretReference[] = [];
  const errors: Diagnostic[] = [];
  for (const { path, field } of secretFieldsIn(object.at(["spec"]).value)) {
    const at: Path = ["spec", ...path];
    const reference = decode(object, secretReference, at);
    if (reference.ok) secrets.push(reference.value);
    else errors.push(...reference.errors);
    const hasTwin = String(at.at(-1)) === `${field}_secret` && object.at([...at.slice(0, -1), field]).value;
    if (hasTwin) errors.push(object.diagnose(at, `cannot be set together with ${field}; remove one`));
  }
  if (new Set(secrets.map(({ name }) => name)).size > MAX_SECRETS) {
    errors.push(object.diagnose(["spec"], `names more than the limit of ${MAX_SECRETS} Secrets; join some`));
  }
  return { secrets, errors };
}

/** The drivers' messages speak of files. */
function inTeamTerms(message: string): string {
  return message.replace(/_file\b/g, "_secret");
}

/** Validates a ProbeModule without its Secrets. If it is sound, it gives the spec for the probers and the Secrets' names. */
export async function checkProbeModule(
  object: Document,
  servesOthers = false,
): Promise<{ sound?: { spec: unknown; secrets: readonly SecretReference[] }; diagnostics: readonly Diagnostic[] }> {
  const outline = readObject(PROBE_MODULES, object);
  if (!outline.ok) return { diagnostics: outline.errors };
  const { config, secrets, diagnostics } = await decodeTeamModule(object, () => "value", servesOthers);
  return { sound: config && { spec: withTypedClaims(object.at(["spec"])), secrets }, diagnostics };
}

/** Only the file knows which of the claims of a JWT are quoted, so they get their types before they leave it. */
function withTypedClaims(written: Document): unknown {
  const spec = copyOf(written.value);
  for (const { path, value } of walk(spec)) {
    if (path.at(-1) === "oauth2" && isMapping(value) && value.claims)
      value.claims = typed(written.at([...path, "claims"]));
  }
  return spec;
}
