import type { Secret } from "@picket/kinds/core";
import { pathOf, RESOURCES } from "@picket/kinds/resources";
import { USABLE_LABEL } from "@picket/kinds/secret-reference";
import { isStatus, type Kube } from "./client.ts";

/** One RoleBinding names them all, so that a namespace opts in once for its ProbeModules and its Receivers. */
const READERS = ["picket-operator", "picket-recorder"];

/** The cluster has answered, and what it said rules the Secret out. The message says how to mend that. */
export class UnusableSecret extends Error {}

/** Reads a Secret that its namespace has opted in. Rejects with UnusableSecret, or with the cluster's failure to answer. */
export async function readUsableSecret(
  kube: Kube,
  { namespace, name }: { readonly namespace: string; readonly name: string },
  signal: AbortSignal,
): Promise<Secret> {
  const secret = await kube.find<Secret>(pathOf(RESOURCES.secrets, { namespace, name }), { signal }).catch((error) => {
    if (!isStatus(error, 403)) throw error;
    const accounts = READERS.map((account) => `--serviceaccount ${kube.namespace}:${account}`).join(" ");
    const mend = `kubectl -n ${namespace} create rolebinding picket-secret-reader --clusterrole picket-secret-reader ${accounts}`;
    throw new UnusableSecret(`Picket may not read this namespace's Secrets; run "${mend}"`);
  });
  if (secret?.metadata.labels?.[USABLE_LABEL] === "true") return secret;
  // One message serves both cases, or it could be used to find out which Secrets there are.
  const mend = `kubectl -n ${namespace} label secret ${name} ${USABLE_LABEL}=true --overwrite`;
  throw new UnusableSecret(`there is no Secret ${name} that Picket may use; create it, and run "${mend}"`);
}
