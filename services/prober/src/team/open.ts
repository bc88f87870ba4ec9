import type { ModuleContent } from "@picket/bus/sealing";
import { DocumentError, documentOf } from "@picket/documents";
import { decodeCredential } from "@picket/documents/text";
import type { ModuleConfig } from "../modules/schema.ts";
import { decodeTeamModule, type SecretLookup } from "./decode.ts";

/** A ProbeModule with its Secrets in place. */
export interface OpenedModule {
  readonly config: ModuleConfig;
  /** The values that came from Secrets. */
  readonly secrets: readonly string[];
}

/**
 * Makes a module of a spec and its Secrets, or says why it cannot. The rules are applied again here, so that what the
 * prober's machine is kept from rests on nothing that came over the bus.
 */
export async function openModule({ spec, secrets: values }: ModuleContent): Promise<OpenedModule | string> {
  const secrets: string[] = [];
  const lookUp: SecretLookup = ({ name, key }, field) => {
    const bytes = values[`${name}/${key}`] ?? Buffer.alloc(0);
    // As with files, a body is sent byte for byte, and anything else loses the line end that an editor added.
    const value = field === "body" ? bytes : decodeCredential(bytes, `the key ${key} of the Secret ${name}`).trim();
    secrets.push(value.toString());
    return value;
  };
  try {
    const { config, diagnostics } = await decodeTeamModule(documentOf({ spec }, "ProbeModule"), lookUp);
    return config ? { config, secrets } : diagnostics.map(({ field, message }) => `${field}: ${message}`).join("; ");
  } catch (error) {
    if (error instanceof DocumentError) return error.message;
    throw error;
  }
}
