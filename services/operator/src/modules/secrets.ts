import { hash } from "node:crypto";
import { type Diagnostic, type Document, formatDiagnostic } from "@picket/documents";
import { USABLE_LABEL } from "@picket/kinds/secret-reference";
import { findSecretMistake, secretValuesOf } from "@picket/kinds/secret-values";
import { type Kube, keyOf } from "@picket/kube";
import { readUsableSecret, UnusableSecret } from "@picket/kube/usable-secret";

export interface SecretData {
  /** It changes whenever the values do. */
  readonly version: string;
  readonly values: ReadonlyMap<string, Buffer>;
}

/** Reads a Secret that may be used. Rejects with UnusableSecret if there is none, and otherwise if there is no telling. */
export type ReadSecret = (secret: { namespace: string; name: string }, signal: AbortSignal) => Promise<SecretData>;

export function clusterSecrets(kube: Kube): ReadSecret {
  return async (secret, signal) => {
    const { metadata, data } = await readUsableSecret(kube, secret, signal);
    return { version: `${metadata.uid}/${metadata.resourceVersion}`, values: secretValuesOf({ data }) };
  };
}

/** The Secrets among the files. They serve as a cluster's would, so that a team's manifests can be tried as they are. */
export class FileSecrets {
  readonly #secrets = new Map<string, SecretData | Diagnostic>();

  readonly read: ReadSecret = async (secret) => {
    const found = this.#secrets.get(keyOf(secret));
    if (found && "values" in found) return found;
    if (found) throw new UnusableSecret(formatDiagnostic(found));
    const wanted = `Secret ${secret.name} in the namespace ${secret.namespace} with the label ${USABLE_LABEL}: "true"`;
    throw new UnusableSecret(`the files have no ${wanted}; add one`);
  };

  /** Without a document, it deletes the Secret. */
  set(secret: { namespace: string; name: string }, document: Document | undefined): void {
    if (!document) return void this.#secrets.delete(keyOf(secret));
    const values = secretValuesOf(document.value as object);
    const version = hash("sha256", JSON.stringify([...values]));
    this.#secrets.set(keyOf(secret), findSecretMistake(document) ?? { version, values });
  }
}
