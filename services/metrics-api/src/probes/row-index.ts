import { compareNames, groupBy } from "@picket/api";
import type { TrackedTarget } from "./target.ts";

type Rows = readonly TrackedTarget[];

/** By Probe and target, and then by whatever else tells two rows apart. */
export function compareRows(a: TrackedTarget, b: TrackedTarget): number {
  return (
    compareNames(a.title, b.title) ||
    compareNames(a.cluster ?? "", b.cluster ?? "") ||
    compareNames(a.check.location, b.check.location) ||
    compareNames(a.id, b.id)
  );
}

/**
 * Ways to find a cluster's rows without a look at each. It holds until a row comes, goes or is edited, and each way is
 * worked out when it is first asked for.
 */
export class RowIndex {
  readonly all: Rows;
  /** It is that of an earlier index until `#isSorted`. */
  #sorted: Rows;
  #isSorted = false;
  #byNamespace: ReadonlyMap<string, Rows> | undefined;
  #byGroup: ReadonlyMap<string, Rows> | undefined;
  #byHistoryKey: ReadonlyMap<string, Rows> | undefined;
  #oldestOfLocations: Rows | undefined;

  constructor(all: Rows, earlier?: RowIndex) {
    this.all = all;
    this.#sorted = earlier ? earlier.#sorted : [];
  }

  /** In the order of `compareRows`. */
  sorted(): Rows {
    if (this.#isSorted) return this.#sorted;
    // Most rows are in the earlier order already, and sorting then takes about one comparison for each.
    const added = new Set(this.all);
    const kept = this.#sorted.filter((row) => added.has(row));
    for (const row of kept) added.delete(row);
    this.#sorted = [...kept, ...added].sort(compareRows);
    this.#isSorted = true;
    return this.#sorted;
  }

  /** A file's row is in no namespace. */
  byNamespace(): ReadonlyMap<string, Rows> {
    this.#byNamespace ??= groupRows(this.all, ({ check }) => check.owner.namespace);
    return this.#byNamespace;
  }

  /** The rows of one target at all of its locations. */
  inGroup(group: string): Rows {
    this.#byGroup ??= groupRows(this.all, (row) => row.group ?? "");
    return this.#byGroup.get(group) ?? [];
  }

  withHistoryKey(key: string): Rows {
    this.#byHistoryKey ??= groupRows(this.all, (row) => row.historyKey);
    return this.#byHistoryKey.get(key) ?? [];
  }

  /** For each location, the target that has been there longest. */
  oldestOfLocations(): Rows {
    if (this.#oldestOfLocations) return this.#oldestOfLocations;
    const targets = this.all.filter(({ fault }) => !fault);
    this.#oldestOfLocations = [...groupBy(targets, ({ check }) => check.location).values()].map((rows) =>
      rows.reduce((oldest, row) => (row.changedAtMs < oldest.changedAtMs ? row : oldest)),
    );
    return this.#oldestOfLocations;
  }
}

/** Leaves out the rows whose key is empty. */
function groupRows(rows: Rows, keyOf: (row: TrackedTarget) => string): Map<string, TrackedTarget[]> {
  const groups = groupBy(rows, keyOf);
  groups.delete("");
  return groups;
}
