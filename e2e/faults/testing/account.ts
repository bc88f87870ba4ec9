import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanUp, writeTemp } from "@picket/testkit";
import { createNamespace, kubectl, labDir } from "@picket/testkit/cluster";
import { parse } from "yaml";

/** A kubeconfig whose rights come from RBAC, as a pod's do. The lab's own is let in before the roles have been read. */
export async function accountKubeconfig() {
  const name = await createNamespace("account");
  await kubectl([
    "create",
    "clusterrolebinding",
    name,
    "--clusterrole=cluster-admin",
    `--serviceaccount=${name}:default`,
  ]);
  cleanUp(() => kubectl(["delete", "clusterrolebinding", name]));
  const config = parse(readFileSync(join(labDir(), "kubeconfig"), "utf8"));
  config.users[0].user = { token: (await kubectl(["create", "token", "default", "-n", name])).trim() };
  return writeTemp("kubeconfig", JSON.stringify(config));
}
