/** The first few items of a list that may be long. */
export interface ShortList<Item> {
  readonly total: number;
  readonly items: readonly Item[];
}

/** An item of `/api/v1/clusters`. Only a hub lists any. */
export interface ClusterJson {
  readonly name: string;
  /** "hub" or "edge". */
  readonly role: string;
  readonly connected: boolean;
  /** Absent on the hub, and until an edge has been reached. */
  readonly acceptsHubChecks?: boolean;
}

/** Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
