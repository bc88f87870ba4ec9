import type { Bus } from "@picket/bus";
import { CONDITIONS_EVERY_MS, type JudgedNodes, readMeshConditions } from "@picket/bus/mesh";
import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";
import { MESH_CONDITION_TYPES, unknownCondition } from "@picket/mesh/conditions";
import { every, runTogether } from "@picket/service/tasks";
import type { ReportedCondition } from "./plan.ts";

/** After this long with no word from metrics-api, its verdicts no longer hold. */
const JUDGE_SILENT_AFTER_MS = 3 * CONDITIONS_EVERY_MS;
/** Replicas may differ for a moment, so one is followed for as long as it keeps sending. */
const NEXT_JUDGE_AFTER_MS = 1.5 * CONDITIONS_EVERY_MS;

/** Follows the conditions that metrics-api works out from the mesh, for one term of a leader. */
export class MeshConditions {
  readonly #onChange: (node: string) => void;
  /** It is "awaited" until the first word, or until that is overdue. */
  #judged: JudgedNodes | "awaited" | "silent" = "awaited";
  #heardAtMs = 0;

  /** `onChange` is told of each node whose conditions may have changed. */
  constructor(onChange: (node: string) => void) {
    this.#onChange = onChange;
  }

  get isAwaited(): boolean {
    return this.#judged === "awaited";
  }

  /** The conditions for a node of the mesh. Until the first word they stay as the Node has them. */
  of(node: Node): readonly ReportedCondition[] {
    if (this.#judged === "awaited") {
      return MESH_CONDITION_TYPES.flatMap((type) => {
        const { status, reason = "", message = "" } = conditionOf(node, type) ?? {};
        return status ? { type, status, reason, message } : [];
      });
    }
    const judged = this.#judged === "silent" ? undefined : this.#judged.byNode.get(node.metadata.name);
    return judged ?? MESH_CONDITION_TYPES.map(unknownCondition);
  }

  /** `members` gives the nodes of the mesh. */
  run(bus: Bus, members: () => Iterable<string>, signal: AbortSignal): Promise<void> {
    this.#heardAtMs = performance.now();
    const noteSilence = (): void => {
      if (this.#judged === "silent" || performance.now() - this.#heardAtMs < JUDGE_SILENT_AFTER_MS) return;
      this.#judged = "silent";
      for (const node of members()) this.#onChange(node);
    };
    return runTogether(
      [
        (running) => readMeshConditions(bus, (judged) => this.#hear(judged, members()), running),
        (running) => every(1000, running, noteSilence),
      ],
      signal,
    );
  }

  #hear(judged: JudgedNodes, members: Iterable<string>): void {
    const before = typeof this.#judged === "string" ? undefined : this.#judged;
    if (before && before.judge !== judged.judge && performance.now() - this.#heardAtMs < NEXT_JUDGE_AFTER_MS) return;
    this.#judged = judged;
    this.#heardAtMs = performance.now();
    const summaryOf = (all: JudgedNodes | undefined, node: string): string | undefined =>
      all?.byNode
        .get(node)
        ?.map(({ status, reason }) => status + reason)
        .join();
    for (const node of members)
      if (!before || summaryOf(before, node) !== summaryOf(judged, node)) this.#onChange(node);
  }
}
