// A tenant is a caller who may list targets or incidents, but may not read all that metrics-api knows. Everything that a
// tenant gets is put together in this folder, field by field, so that a field that is added elsewhere does not reach them.

export interface Tenant {
  /** It is undefined for one whose rights hold in every namespace. */
  readonly namespace: string | undefined;
  readonly mayListPods: boolean;
}

/** What is in no namespace, such as a node or a file, is no tenant's. */
export function isOwn(tenant: Tenant, namespace: string | undefined): boolean {
  return Boolean(namespace) && (tenant.namespace ?? namespace) === namespace;
}
