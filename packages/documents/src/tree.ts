import { type Document, isAlias, isMap, isScalar, isSeq, type Node, type Scalar, visit, type YAMLMap } from "yaml";
import type { Path } from "./diagnostic.ts";

/** Aliases can double a document at every level. It may hold this many values, and one more for each character. */
const SPARE_VALUES = 200_000;
const MAX_DEPTH = 100;
const NULLS = new Set(["", "~", "null", "Null", "NULL"]);

type Refuse = (offset: number, message: string) => Error;
type Entries = Map<string, { readonly key: Node; readonly value: Node | null }>;

const offsetOf = (node: Node | null | undefined): number => node?.range?.[0] ?? 0;

/** Reads a parsed YAML document without giving its scalars types, and resolves aliases and merges. */
export class Tree {
  readonly value: unknown;
  readonly #root: Node | null;
  readonly #refuse: Refuse;
  readonly #aliases = new Map<Node, Node>();
  readonly #entries = new Map<YAMLMap, Entries>();
  readonly #maxValues: number;
  #values = 0;

  constructor(parsed: Document.Parsed, refuse: Refuse) {
    this.#root = parsed.contents;
    this.#refuse = refuse;
    this.#maxValues = SPARE_VALUES + parsed.range[1] - parsed.range[0];
    // One pass here, because the library searches the whole document for each alias.
    const anchors = new Map<string, Node>();
    visit(parsed, {
      Node: (_, node) => {
        if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node));
        const target = anchors.get(node.source);
        if (!target) throw refuse(offsetOf(node), `no anchor &${node.source} comes before this; quote a literal "*"`);
        this.#aliases.set(node, target);
      },
    });
    this.value = this.#convert(this.#root, 0);
  }

  /** Where the field, or its nearest parent, is written. `style` is set when the field is a scalar. */
  find(path: Path): { offset: number; style?: Scalar.Type } {
    let node = this.#resolve(this.#root);
    let offset = offsetOf(node);
    for (const key of path) {
      const entry = isMap(node) ? this.#entriesOf(node, 0).get(String(key)) : undefined;
      const item = isSeq(node) ? (node.items[Number(key)] as Node | undefined) : undefined;
      if (!entry && !item) return { offset };
      offset = offsetOf(entry?.key ?? item);
      node = this.#resolve(entry?.value ?? item ?? null);
    }
    return { offset, style: isScalar(node) ? node.type : undefined };
  }

  #resolve(node: Node | null): Node | null {
    return (node && this.#aliases.get(node)) ?? node;
  }

  #count(node: Node | null, depth: number): void {
    if (depth > MAX_DEPTH) {
      throw this.#refuse(offsetOf(node), `nested more than ${MAX_DEPTH} levels deep; does an alias contain itself?`);
    }
    if (++this.#values > this.#maxValues) {
      throw this.#refuse(offsetOf(node), `more than ${this.#maxValues} values once aliases are expanded`);
    }
  }

  #convert(written: Node | null, depth: number): unknown {
    this.#count(written, depth);
    const node = this.#resolve(written);
    if (isSeq(node)) return node.items.map((item) => this.#convert(item as Node | null, depth + 1));
    if (isMap(node)) {
      const entries = [...this.#entriesOf(node, depth)];
      return Object.fromEntries(entries.map(([key, { value }]) => [key, this.#convert(value, depth + 1)]));
    }
    if (!isScalar(node)) return null;
    const text = String(node.value ?? "");
    if (node.tag === "tag:yaml.org,2002:binary") return Buffer.from(text, "base64");
    return node.type === "PLAIN" && node.tag !== "tag:yaml.org,2002:str" && NULLS.has(text) ? null : text;
  }

  #entriesOf(map: YAMLMap, depth: number): Entries {
    const known = this.#entries.get(map);
    if (known) return known;
    const entries: Entries = new Map();
    const merged: (Node | null)[] = [];
    for (const pair of map.items) {
      const key = this.#resolve(pair.key as Node | null);
      const value = pair.value as Node | null;
      if (!isScalar(key))
        throw this.#refuse(offsetOf(key ?? map), "a key must be text; is this an unfilled {{ template }}?");
      const name = String(key.value ?? "");
      if (name === "<<" && key.type === "PLAIN") {
        const sources = this.#resolve(value);
        merged.push(...(isSeq(sources) ? (sources.items as Node[]) : [value]));
      } else if (entries.has(name)) {
        throw this.#refuse(
          offsetOf(key),
          `the key "${name}" appears twice; remove one, or put "---" between documents`,
        );
      } else {
        entries.set(name, { key, value });
      }
    }
    for (const written of merged) {
      const source = this.#resolve(written);
      if (!isMap(source)) throw this.#refuse(offsetOf(written ?? map), '"<<" takes a mapping or a list of mappings');
      this.#count(written, depth);
      for (const [name, entry] of this.#entriesOf(source, depth + 1)) if (!entries.has(name)) entries.set(name, entry);
    }
    this.#entries.set(map, entries);
    return entries;
  }
}
