import { hash } from "node:crypto";
import { sealModule } from "@picket/bus/sealing";
import type { TeamModuleRow } from "@picket/bus/team-modules";
import { UnusableSecret } from "@picket/kube/usable-secret";
import type { SoundModule } from "./module-check.ts";
import type { SecretData } from "./secrets.ts";

export type ModuleName = Pick<TeamModuleRow, "namespace" | "name">;
/** Reads a Secret of the module's namespace, and rejects as `ReadSecret` does. */
export type ReadOwnSecret = (name: string) => Promise<SecretData>;

export const MODULE_VERSION_LENGTH = 16;

function versionOf(value: unknown): string {
  return hash("sha256", JSON.stringify(value), "base64url").slice(0, MODULE_VERSION_LENGTH);
}

async function versionOfSecrets(names: readonly string[], read: ReadOwnSecret): Promise<string> {
  const versions: string[] = [];
  for (const name of names) versions.push((await read(name)).version);
  return versionOf(versions);
}

function isSealedTo({ sealed }: TeamModuleRow, recipients: readonly string[]): boolean {
  return Boolean(sealed) && recipients.every((key) => sealed?.keys[key] !== undefined);
}

/** The row of a module that cannot probe. Its targets show the problem, and never fall back to a central module. */
export function unusableRow({ namespace, name }: ModuleName, problem: string): TeamModuleRow {
  return { namespace, name, version: versionOf(problem), problem, secretNames: [], secretsVersion: "" };
}

/** The row of a sound module with its Secrets as they are now. It is `stored` itself if that is still right. */
export async function sealedRow(
  { namespace, name }: ModuleName,
  { spec, secrets: references }: SoundModule,
  context: { stored: TeamModuleRow | undefined; recipients: readonly string[]; read: ReadOwnSecret },
): Promise<TeamModuleRow> {
  const { stored, recipients, read } = context;
  const secrets: Record<string, Buffer> = {};
  for (const reference of references) {
    const value = (await read(reference.name)).values.get(reference.key);
    if (!value?.length)
      throw new UnusableSecret(`the Secret ${reference.name} has no value for the key ${reference.key}`);
    secrets[`${reference.name}/${reference.key}`] = value;
  }
  const secretNames = [...new Set(references.map((reference) => reference.name))];
  const secretsVersion = await versionOfSecrets(secretNames, read);
  const version = versionOf([spec, secretsVersion]);
  if (stored?.version === version && isSealedTo(stored, recipients)) return stored;
  const sealed = sealModule({ spec, secrets }, recipients);
  return { namespace, name, version, problem: "", secretNames, secretsVersion, sealed };
}

/**
 * Whether a row that an earlier operator sealed may go on. Its spec cannot be read back, so it ends once a Secret has
 * changed or a prober cannot open it.
 */
export async function isStillGood(
  stored: TeamModuleRow,
  recipients: readonly string[],
  read: ReadOwnSecret,
): Promise<boolean> {
  return isSealedTo(stored, recipients) && (await versionOfSecrets(stored.secretNames, read)) === stored.secretsVersion;
}
