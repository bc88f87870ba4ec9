import { crc32 } from "node:zlib";
import { STATUS_GROUP, STATUS_VERSION } from "@picket/api";
import type { Tenant } from "../../tenants/tenant.ts";

export const API_VERSION = `${STATUS_GROUP}/${STATUS_VERSION}`;

export interface ResultObject {
  readonly metadata: {
    readonly name: string;
    readonly namespace: string;
    readonly creationTimestamp?: string;
    readonly labels: Readonly<Record<string, string>>;
  };
  readonly spec?: object;
  readonly status: { readonly state: string; readonly reason?: string };
}

/** An object of which only the name has been worked out yet. */
export interface ResultEntry<T extends ResultObject = ResultObject> {
  readonly name: string;
  /** Its place among those of its namespace, by `compareNames`. */
  readonly sortKey: string;
  /** The object as it is now, without what changes with each probe. A watch tells of any change in this. */
  read(tenant: Tenant): T;
  /** Adds what changes with each probe, or costs more to work out. */
  complete(object: T): T;
}

/** Who is asking, apart from the namespace. */
export interface ResultReader {
  readonly mayListPods: boolean;
  /** Whether they may read all that metrics-api knows. */
  readonly seesEverything: boolean;
}

/** The objects of one resource at one moment. */
export interface ResultCollection<T extends ResultObject = ResultObject> {
  /** Those that may have any. */
  readonly namespaces: readonly string[];
  /** In order. */
  entriesIn(namespace: string): readonly ResultEntry<T>[] | Promise<readonly ResultEntry<T>[]>;
}

export interface ResultColumn<T> {
  readonly name: string;
  readonly description: string;
  /** Whether it is shown only with `-o wide`. */
  readonly isWide?: boolean;
  cell(object: T, nowMs: number): string | undefined;
}

export interface ResultResource<T extends ResultObject = ResultObject> {
  readonly plural: string;
  readonly kind: string;
  /** Those after the name. */
  readonly columns: readonly ResultColumn<T>[];
  /** Throws a 503 until the state has been read, since an empty list would say that nothing is wrong. */
  open(reader: ResultReader): ResultCollection<T>;
}

/** It differs whenever the object does, and is the same on every replica. */
export function versionOf(object: ResultObject): number {
  return crc32(JSON.stringify(object));
}
