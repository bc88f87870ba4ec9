import { createHash } from "node:crypto";
import type { Fault } from "@picket/bus/faults";
import { picket } from "@picket/proto/probes";
import { RunHistory } from "../probes/history.ts";
import type { Target } from "../probes/target.ts";

/**
 * A row among the targets for each Probe, route or file at fault, since it stands for targets that are missing or out
 * of date. Such a row is always in the state `error`, and has no series.
 */
export function rowsOfFaults(faults: readonly Required<Fault>[], cluster: string | undefined): Target[] {
  const collator = new Intl.Collator("en", { numeric: true });
  const byId = new Map<string, Required<Fault>>();
  for (const fault of faults.toSorted((a, b) => collator.compare(a.detail, b.detail))) {
    const identity = JSON.stringify([fault.kind, fault.namespace, fault.name, fault.reason]);
    const id = `fault.${createHash("sha256").update(identity).digest("base64url").slice(0, 16)}`;
    const first = byId.get(id);
    byId.set(id, first ? { ...first, detail: `${first.detail}; ${fault.detail}` } : fault);
  }
  const history = new RunHistory();
  return [...byId].map(([id, fault]) => {
    const { kind, namespace, name } = fault;
    const check = new picket.v1.Check({
      owner: new picket.v1.Owner({ kind, namespace, name }),
      task: new picket.v1.Task(),
      limits: new picket.v1.Limits(),
    }) as Target["check"];
    const title = namespace ? `${namespace}/${name}` : name;
    return { id, check, cluster, title, labelText: "", group: undefined, changedAtMs: 0, history, fault };
  });
}
