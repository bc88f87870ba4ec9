import * as z from "zod";
import { column, defineKind, type ObjectOf, STANDARD_COLUMNS, statusWith } from "./define.ts";

/** The drivers of the prober define the rest, and the operator reports mistakes in it with their field and mend. */
const spec = z.record(z.string(), z.unknown());

export const PROBE_MODULES = defineKind({
  kind: "ProbeModule",
  description: "A way to probe, for the Probes of its namespace. It is found before a central module of the same name.",
  reconciledBy: "operator",
  verbs: { objects: "list watch", status: "update" },
  spec: spec.describe(
    "A module as blackbox.yml has it, with X_secret: {name, key} in place of each X_file. " +
      "allowedHosts lists the only hosts that it connects to, and steps makes it a journey.",
  ),
  status: statusWith({}),
  columns: [column("Prober", ".spec.prober"), ...STANDARD_COLUMNS],
});
export type ProbeModule = ObjectOf<typeof PROBE_MODULES>;
