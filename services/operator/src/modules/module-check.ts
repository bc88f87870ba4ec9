import type { Diagnostic, Document } from "@picket/documents";
import type { SecretReference } from "@picket/kinds/secret-reference";

/** A ProbeModule without mistakes. */
export interface SoundModule {
  /** The spec as probers are to get it. */
  readonly spec: unknown;
  readonly secrets: readonly SecretReference[];
}

/**
 * Validates a ProbeModule. Only the prober's drivers know what a module may hold, so the command supplies this.
 * A module `servesOthers` if the Probes of its namespace may find the routes of other namespaces.
 */
export type CheckModule = (
  object: Document,
  servesOthers?: boolean,
) => Promise<{ sound?: SoundModule; diagnostics: readonly Diagnostic[] }>;
