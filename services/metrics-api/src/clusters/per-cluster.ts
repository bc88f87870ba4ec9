import { HttpError } from "@picket/service";

/** The name is undefined for a cluster that was given none. */
export type NamedPart<Part> = readonly [cluster: string | undefined, part: Part];

/** One part of metrics-api, such as the probe results, once for this cluster and once for each of its edges. */
export class PerCluster<Part> {
  readonly own: Part;
  readonly ofEdges = new Map<string, Part>();
  readonly #ownName: string | undefined;

  constructor(ownName: string | undefined, own: Part) {
    this.#ownName = ownName;
    this.own = own;
  }

  /** Any name but an edge's means this cluster. */
  of(cluster = ""): Part {
    return this.ofEdges.get(cluster) ?? this.own;
  }

  /** This cluster's first. */
  all(): NamedPart<Part>[] {
    return [[this.#ownName, this.own], ...this.ofEdges];
  }

  /** The one that `?cluster=` asks for, or else all. Throws HttpError if there is no such cluster. */
  select(query: URLSearchParams): NamedPart<Part>[] {
    const all = this.all();
    const wanted = query.get("cluster");
    const selected = wanted ? all.filter(([name = "default"]) => name === wanted) : all;
    if (selected.length > 0) return selected;
    throw new HttpError(404, `no such cluster; the clusters are ${all.map(([name = "default"]) => name).join(", ")}`);
  }
}
