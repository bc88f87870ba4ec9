import { groupBy } from "@picket/api";
import { hashOfNode } from "@picket/bus/node-history";
import type { RecorderAnswer } from "@picket/bus/questions";
import type { Informer } from "@picket/kube";
import type { picket } from "@picket/proto/history";
import { type CachedNode, NODES } from "../cached-objects.ts";
import type { Platform } from "../platform.ts";
import type { AgentReport } from "./agents.ts";
import type { ClusterProblems } from "./cluster.ts";

/** An answer stays well within one message. */
const MAX_ANSWER_LENGTH = 256 * 1024;

type StateFields = picket.v1.NodeState.$Properties;

/** All that a node's state is made from. While each is the same object or text, so is the state. */
interface StateSources {
  readonly object: CachedNode | undefined;
  readonly snapshot: AgentReport["snapshot"] | undefined;
  readonly isSilent: boolean;
  /** The types of the conditions that the mesh finds True, a line each. */
  readonly ofMesh: string;
}

/**
 * Tells the recorder what rules would see of each node: its Node's labels and conditions, and the conditions that a
 * controller would write there if one ran.
 */
export class NodeStates {
  readonly #nodes: Informer<CachedNode> | undefined;
  readonly #problems: ClusterProblems;
  #last = new Map<string, StateSources & { readonly digest: number }>();

  constructor({ caches }: Platform, problems: ClusterProblems) {
    this.#nodes = caches?.get(NODES);
    this.#problems = problems;
  }

  answer(known: readonly number[]): RecorderAnswer {
    if (this.#nodes && (!this.#nodes.synced || this.#nodes.error)) return { error: "the nodes cannot be listed" };
    this.#update();
    const outdated = new Set(known);
    const states: StateFields[] = [];
    let length = 0;
    let hasMore = false;
    for (const [node, sources] of this.#last) {
      const isKnown = outdated.delete(sources.digest);
      if (isKnown) continue;
      hasMore = length > MAX_ANSWER_LENGTH;
      if (hasMore) continue;
      const state = stateOf(node, sources);
      length += JSON.stringify(state).length;
      states.push({ ...state, digest: sources.digest });
    }
    return { nodeStates: { states, hasMore, outdated: [...outdated] } };
  }

  #update(): void {
    const reports = new Map(this.#problems.agents.current().map((report) => [report.snapshot.node, report]));
    const judged = groupBy(this.#problems.judgedConditions(), ([node]) => node);
    const before = this.#last;
    this.#last = new Map();
    for (const node of (this.#nodes?.objects ?? reports).keys()) {
      const report = reports.get(node);
      const sources: StateSources = {
        object: this.#nodes?.objects.get(node),
        snapshot: report?.snapshot,
        isSilent: report?.liveness === "silent",
        ofMesh:
          judged
            .get(node)
            ?.map(([, { type }]) => type)
            .join("\n") ?? "",
      };
      const last = before.get(node);
      const isSame = last && Object.entries(sources).every(([key, value]) => last[key as keyof StateSources] === value);
      this.#last.set(node, isSame ? last : { ...sources, digest: hashOfNode(JSON.stringify(stateOf(node, sources))) });
    }
  }
}

function stateOf(node: string, { object, snapshot, isSilent, ofMesh }: StateSources): StateFields {
  const statuses = new Map<string, string>();
  for (const { type, status } of snapshot?.conditions ?? []) statuses.set(type, isSilent ? "Unknown" : status);
  for (const type of ofMesh.match(/.+/g) ?? []) statuses.set(type, "True");
  for (const [, type = "", status = ""] of object?.statuses.matchAll(/^(.+)=(.*)$/gm) ?? []) statuses.set(type, status);
  const typesThat = (test: (status: string) => boolean): string[] =>
    [...statuses].flatMap(([type, status]) => (test(status) ? type : [])).sort();
  return {
    node,
    labels: object?.record.labels,
    isLeaving: object?.isLeaving,
    trueConditions: typesThat((status) => status === "True"),
    falseConditions: typesThat((status) => status === "False"),
    unknownConditions: typesThat((status) => status !== "True" && status !== "False"),
  };
}
