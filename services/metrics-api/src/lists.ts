import { compareNames, type ShortList } from "@picket/api";

/** On long lists this is many times quicker than `flat` or `flatMap`. */
export function concatAll<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return ([] as Item[]).concat(...lists);
}

/** Gives only the first `count` items, which for one page of a long list is far cheaper than sorting them all. */
export function sortByKey<Item>(items: readonly Item[], keyOf: (item: Item) => string, count = items.length): Item[] {
  let best: { item: Item; key: string }[] = [];
  const firstOfBest = (): typeof best => best.sort((a, b) => compareNames(a.key, b.key)).slice(0, count);
  let cutoff: string | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (cutoff === undefined || compareNames(key, cutoff) < 0) best.push({ item, key });
    if (best.length <= 2 * count) continue;
    best = firstOfBest();
    cutoff = best.at(-1)?.key;
  }
  return firstOfBest().map(({ item }) => item);
}

export function firstOf<Row>(rows: readonly Row[], count: number): ShortList<Row>;
export function firstOf<Row, Item>(rows: readonly Row[], count: number, describe: (row: Row) => Item): ShortList<Item>;
export function firstOf<Row>(rows: readonly Row[], count: number, describe = (row: Row): unknown => row) {
  return { total: rows.length, items: rows.slice(0, count).map(describe) };
}

/** Converts each item only when it is read, and leaves out those that give undefined. */
export function* mapLazily<Item, Made>(
  items: Iterable<Item>,
  convert: (item: Item) => Made | undefined,
): Generator<Made> {
  for (const item of items) {
    const made = convert(item);
    if (made !== undefined) yield made;
  }
}
