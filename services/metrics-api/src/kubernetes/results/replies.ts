import type { MetricsApiRequest } from "../apis/api-group.ts";
import { API_VERSION, type ResultEntry, type ResultObject, type ResultResource, versionOf } from "./resource.ts";

const NAME_COLUMN = { name: "Name", type: "string", format: "name", description: "The object.", priority: 0 };

/** An object as `ResultEntry.read` gave it, and its entry. */
export type ReadEntry = readonly [entry: ResultEntry, object: ResultObject];

/** Writes objects as the client asked for them: as they are, or as the rows of a Table. */
export class ResultReplies {
  readonly #resource: ResultResource;
  /** The API version of the Table, if one is wanted. */
  readonly #tableVersion: string | undefined;
  readonly #included: string | null;
  readonly #nowMs: () => number;

  constructor(resource: ResultResource, { table, query }: MetricsApiRequest, nowMs: () => number) {
    this.#resource = resource;
    this.#tableVersion = table && `meta.k8s.io/${table}`;
    this.#included = query.get("includeObject");
    this.#nowMs = nowMs;
  }

  one(read: ReadEntry): object {
    const whole = this.#whole(read);
    return this.#tableVersion ? this.#table({ resourceVersion: `${versionOf(read[1])}` }, [this.#row(whole)]) : whole;
  }

  /** Its items are made as the client reads them, so that a long list is never in memory as a whole. */
  list(metadata: object, all: Iterable<ReadEntry>): object {
    const items = this.#items(all);
    if (this.#tableVersion) return this.#table(metadata, items);
    return { kind: `${this.#resource.kind}List`, apiVersion: API_VERSION, metadata, items };
  }

  *#items(all: Iterable<ReadEntry>): Generator<object> {
    for (const read of all) yield this.#tableVersion ? this.#row(this.#whole(read)) : this.#whole(read);
  }

  #whole([entry, object]: ReadEntry): ResultObject {
    const metadata = { ...object.metadata, resourceVersion: `${versionOf(object)}` };
    const type = { kind: this.#resource.kind, apiVersion: API_VERSION };
    return { ...type, ...entry.complete(object), metadata };
  }

  #table(metadata: object, rows: Iterable<object>): object {
    const columns = this.#resource.columns.map(({ name, description, isWide }) => {
      return { name, type: "string", format: "", description, priority: isWide ? 1 : 0 };
    });
    return {
      kind: "Table",
      apiVersion: this.#tableVersion,
      metadata,
      columnDefinitions: [NAME_COLUMN, ...columns],
      rows,
    };
  }

  #row(whole: ResultObject): object {
    const { metadata } = whole;
    const nowMs = this.#nowMs();
    // kubectl passes most control characters on to the terminal, and a target's text may hold any.
    const cells = this.#resource.columns.map(
      (column) => column.cell(whole, nowMs)?.replace(/[\p{Cc}\p{Cf}]/gu, " ") || "-",
    );
    const partial = { kind: "PartialObjectMetadata", apiVersion: this.#tableVersion, metadata };
    const object = this.#included === "Object" ? whole : partial;
    return { cells: [metadata.name, ...cells], object: this.#included === "None" ? undefined : object };
  }
}
