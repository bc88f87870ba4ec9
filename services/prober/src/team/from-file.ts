import { type Diagnostic, type Document, DocumentError, kindOf } from "@picket/documents";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { USABLE_LABEL } from "@picket/kinds/secret-reference";
import { readSecretKey } from "@picket/kinds/secret-values";
import type { ModuleConfig } from "../modules/schema.ts";
import { checkProbeModule } from "./decode.ts";
import { openModule } from "./open.ts";

function nameOf(object: Document): unknown {
  return object.at(["metadata", "name"]).value;
}

/** The names of the ProbeModules among some manifests. */
export function probeModuleNames(manifests: readonly Document[]): string[] {
  return manifests.filter((object) => kindOf(object) === PROBE_MODULES.kind).map((object) => String(nameOf(object)));
}

/** Makes a module of one of those, with the Secrets that are beside it. Throws DocumentError. */
export async function readProbeModule(
  manifests: readonly Document[],
  name: string,
): Promise<{ config: ModuleConfig; warnings: readonly Diagnostic[] }> {
  const object = manifests.find((one) => kindOf(one) === PROBE_MODULES.kind && nameOf(one) === name) as Document;
  const { sound, diagnostics } = await checkProbeModule(object);
  if (!sound) throw new DocumentError([...diagnostics]);
  const refusal = (message: string): DocumentError => new DocumentError([object.diagnose(["spec"], message)]);
  const secrets: Record<string, Buffer> = {};
  for (const { name: secretName, key } of sound.secrets) {
    const secret = manifests.find((one) => kindOf(one) === "Secret" && nameOf(one) === secretName);
    if (!secret) {
      throw refusal(
        `the file has no Secret ${secretName} with the key ${key} and the label ${USABLE_LABEL}: "true"; add one`,
      );
    }
    const value = readSecretKey(secret, key);
    if (!Buffer.isBuffer(value)) throw new DocumentError([value]);
    secrets[`${secretName}/${key}`] = value;
  }
  const opened = await openModule({ spec: sound.spec, secrets });
  if (typeof opened === "string") throw refusal(opened);
  return { config: opened.config, warnings: diagnostics };
}
