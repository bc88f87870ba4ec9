import type { Condition } from "@picket/kinds/conditions";
import { type KubeObject, keyOf, pathOf } from "@picket/kinds/resources";
import { ignoreStatus, type Kube, type RequestOptions } from "@picket/kube";
import type { RemediationKind } from "./ledger.ts";
import type { TemplateReference } from "./settings.ts";

// medik8s's contract: a template of the kind XTemplate yields an X in its namespace, which is named after the node and
// has the template's `spec.template.spec`. A remediator repairs the node while the X exists.

/** Picket deletes no remediation object that lacks this label. */
export const OWN_LABEL = "picket.dev/remediation";

export interface Remediation extends KubeObject {
  readonly status?: { readonly conditions?: readonly Partial<Condition>[] };
}

/** A template that has been read. */
export interface RemediationPlan {
  readonly kind: RemediationKind;
  readonly spec: object;
}

export interface RemediationStore {
  /** Rejects with the cause if the template cannot be used. */
  readTemplate(reference: TemplateReference): Promise<RemediationPlan>;
  find(kind: RemediationKind, node: string): Promise<Remediation | undefined>;
  create(plan: RemediationPlan, node: string, options?: { dryRun?: boolean }): Promise<void>;
  delete(kind: RemediationKind, found: Remediation): Promise<void>;
}

interface Discovery {
  readonly resources: readonly { name: string; kind: string; namespaced: boolean }[];
}

export function isOwnRemediation({ metadata }: Remediation): boolean {
  return metadata.labels?.[OWN_LABEL] === "true";
}

/** Such as `SelfNodeRemediation medik8s/worker-3`. */
export function describeRemediation(
  { kind, namespace }: Pick<RemediationKind, "kind" | "namespace">,
  name: string,
): string {
  return `${kind} ${keyOf({ namespace, name })}`;
}

export function kubeRemediations(kube: Kube, options: RequestOptions): RemediationStore {
  return {
    async readTemplate({ apiVersion, kind: templateKind, namespace: given, name }) {
      const served = (await kube.find<Discovery>(`/apis/${apiVersion}`, options))?.resources ?? [];
      const resolve = (kind: string): RemediationKind => {
        const resource = served.find((one) => one.kind === kind && !one.name.includes("/"));
        if (!resource) throw new Error(`the cluster has no kind ${kind} in ${apiVersion}; install its remediator`);
        if (resource.namespaced && !given) throw new Error(`a ${kind} is in a namespace; give remediationTemplate one`);
        return { apiVersion, kind, plural: resource.name, namespace: resource.namespaced ? given : undefined };
      };
      const ofTemplate = resolve(templateKind);
      const kind = resolve(templateKind.replace(/Template$/, ""));
      const path = pathOf(ofTemplate, { namespace: ofTemplate.namespace, name });
      const template = await kube.find<{ spec?: { template?: { spec?: object } } }>(path, options);
      if (!template) throw new Error(`there is no ${describeRemediation(ofTemplate, name)}`);
      if (!template.spec?.template)
        throw new Error(`the ${describeRemediation(ofTemplate, name)} has no spec.template`);
      return { kind, spec: template.spec.template.spec ?? {} };
    },
    find: (kind, name) => kube.find(pathOf(kind, { namespace: kind.namespace, name }), options),
    async create({ kind, spec }, name, { dryRun } = {}) {
      const { apiVersion, namespace } = kind;
      const metadata = { name, labels: { [OWN_LABEL]: "true", "app.kubernetes.io/managed-by": "picket" } };
      const query = { dryRun: dryRun ? "All" : undefined };
      await kube.create(
        pathOf(kind, { namespace }),
        { apiVersion, kind: kind.kind, metadata, spec },
        { ...options, query },
      );
    },
    async delete(kind, { metadata }) {
      await kube
        .delete(pathOf(kind, metadata), options, { preconditions: { uid: metadata.uid } })
        .catch(ignoreStatus(404));
    },
  };
}
