import { createHash } from "node:crypto";
import { groupBy } from "@picket/api";
import type { Fault } from "@picket/bus/faults";
import { picket } from "@picket/proto/probes";
import { RunHistory } from "../probes/history.ts";
import type { TrackedTarget } from "../probes/target.ts";
import { faultKeyOf } from "./observed.ts";

/**
 * A row among the targets for each Probe, route or file at fault, since it stands for targets that are missing or out
 * of date. Such a row is always in the state `error`, and has no series.
 */
export function rowsOfFaults(faults: readonly Required<Fault>[], cluster: string | undefined): TrackedTarget[] {
  const collator = new Intl.Collator("en", { numeric: true });
  const sorted = faults.toSorted((a, b) => collator.compare(a.detail, b.detail));
  const history = new RunHistory();
  return [...groupBy(sorted, faultKeyOf)].map(([identity, group]) => {
    const id = `fault.${createHash("sha256").update(identity).digest("base64url").slice(0, 16)}`;
    const fault = { ...(group[0] as Required<Fault>), detail: group.map(({ detail }) => detail).join("; ") };
    const { kind, namespace, name } = fault;
    const check = new picket.v1.Check({
      owner: new picket.v1.Owner({ kind, namespace, name }),
      task: new picket.v1.Task(),
      limits: new picket.v1.Limits(),
    }) as TrackedTarget["check"];
    const title = namespace ? `${namespace}/${name}` : name;
    return {
      id,
      historyKey: id,
      check,
      cluster,
      title,
      labelText: "",
      group: undefined,
      changedAtMs: 0,
      history,
      fault,
    };
  });
}
