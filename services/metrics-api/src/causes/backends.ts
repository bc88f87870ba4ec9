import { groupBy } from "@picket/api";
import type { Labels } from "@picket/exposition";
import { type Informer, matchesSelector } from "@picket/kube";
import type { PodRoute } from "@picket/kube/routing";
import type { CachedNode } from "../cached-objects.ts";
import type { ClusterProblems } from "../problems/cluster.ts";
import type { ClusterUsage } from "../resources/index.ts";
import type { ObservedNodes, ObservedPod } from "./evidence.ts";
import type { GonePods } from "./gone-pods.ts";
import { troubleOfProblem, troublesOfNode } from "./node-troubles.ts";
import type { UsagePeaks } from "./peaks.ts";

export interface BackendSources {
  readonly usage: ClusterUsage;
  readonly problems: ClusterProblems;
  /** It is undefined without a cluster. */
  readonly nodes: Informer<CachedNode> | undefined;
  readonly peaks: UsagePeaks;
  readonly gonePods: GonePods;
}

/** The cluster's nodes and pods at one moment. Making one walks every node, so a view serves many targets. */
export class BackendView {
  readonly nodes: ObservedNodes;
  readonly #sources: BackendSources;
  readonly #nowMs: number;
  readonly #podsByNamespace = new Map<string, Pick<ObservedPod, "record" | "goneAtMs">[]>();
  readonly #nodesByAddress = new Map<string, string>();

  /** `doubt` says why the pods' statuses may be old. */
  constructor(sources: BackendSources, nowMs: number, doubt?: string) {
    const { usage, problems, nodes } = sources;
    const view = problems.view();
    const watched = new Set(problems.agents.current().map(({ snapshot }) => snapshot.node));
    const sick = groupBy(
      view.problems.filter(({ status }) => status === "True"),
      ({ node }) => node,
    );
    for (const node of watched) this.#nodesByAddress.set(node, node);
    for (const [node, { addresses }] of nodes?.objects ?? [])
      for (const one of [node, ...addresses]) this.#nodesByAddress.set(one, node);
    this.#sources = sources;
    this.#nowMs = nowMs;
    this.nodes = {
      problems: view.problems,
      events: view.events,
      watched,
      doubt,
      labelsOf: (node): Labels | undefined => usage.directory.node(node)?.labels,
      troublesOf(node) {
        const object = nodes?.objects.get(node);
        return [...(sick.get(node) ?? []).map(troubleOfProblem), ...(object ? troublesOfNode(object) : [])];
      },
      silentSinceMsOf(node) {
        const history = usage.histories.last(node);
        const localMs = usage.histories.nowMs();
        return history && !history.isFresh(localMs) ? nowMs - (localMs - history.sentAtMs) : undefined;
      },
    };
  }

  /** The node that has this name or address. */
  nodeAt(host: string): string | undefined {
    return this.#nodesByAddress.get(host);
  }

  /** Those that have lately gone are among them. */
  podsOf({ namespace, selector, pod }: PodRoute): ObservedPod[] {
    const { usage, peaks } = this.#sources;
    const selected = selector
      ? this.#podsIn(namespace).filter(({ record }) => matchesSelector(selector, record.labels))
      : [];
    const named = selected.filter(({ record }) => record.name === pod);
    return (named.length > 0 ? named : selected).map(({ record, goneAtMs }) => {
      const present = goneAtMs === undefined ? usage.store.pod(record.namespace, record.name) : undefined;
      return { record, goneAtMs, usage: present, peak: peaks.of(record.uid, present) };
    });
  }

  #podsIn(namespace: string): Pick<ObservedPod, "record" | "goneAtMs">[] {
    const { usage, gonePods } = this.#sources;
    const pods = this.#podsByNamespace.get(namespace) ?? [
      ...usage.directory.pods(namespace).map((record) => ({ record })),
      ...gonePods.in(namespace, this.#nowMs),
    ];
    this.#podsByNamespace.set(namespace, pods);
    return pods;
  }
}
