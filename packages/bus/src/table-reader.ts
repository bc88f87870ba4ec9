import type { JsMsg } from "@nats-io/jetstream";
import type { Bus } from "./bus.ts";
import { HandlerError } from "./errors.ts";
import { followStream } from "./follow.ts";
import type { Bucket } from "./stores.ts";
import { storedAtMs } from "./stream-marks.ts";
import { decodeGaps, isInGap, type TableGaps } from "./table-gaps.ts";

/** A writer stores this key once the bucket holds its whole state. No encoded name can equal it. */
export const SYNCED_KEY = "=synced";

export function isDeletion(message: JsMsg): boolean {
  return Boolean(message.headers?.get("KV-Operation"));
}

export interface TableListener<T> {
  /** It is also called again for unchanged rows after a reconnection. */
  onSet(key: string, value: T, storedAtMs: number): void;
  onDelete(key: string): void;
  /** The bucket, which may be empty, has been read to its end. It is called again after a reconnection. */
  onLoaded?(): void;
  /** The rows delivered so far are the writer's whole state, but for `gaps`. It is called again when those change. */
  onSynced?(gaps: TableGaps): void;
}

interface TableDefinition<T> {
  readonly channel: string;
  readonly bucket: Bucket;
  decode(bytes: Uint8Array): T;
  /** The service does its main work without this table, so trouble with reading it is no trouble of the bus. */
  readonly isOptional?: boolean;
}

/** Keeps a listener in step with a bucket. Rows that are missing after a wipe stay until the writer is done again. */
export function readTable<T>(
  bus: Bus,
  table: TableDefinition<T>,
  listener: TableListener<T>,
  signal: AbortSignal,
): Promise<void> {
  const known = new Set<string>();
  const remove = (key: string): void => {
    if (known.has(key)) listener.onDelete(key);
    known.delete(key);
  };
  return bus.runOnEachConnection(`reading ${table.bucket.stream}`, signal, (link, connected) => {
    const unconfirmed = new Set(known);
    /** It is undefined until the bucket is marked as synced. */
    let gaps: TableGaps | undefined;
    let caughtUp = false;
    const dropUnconfirmed = (): void => {
      if (!gaps || !caughtUp) return;
      for (const key of unconfirmed) {
        if (isInGap(gaps, key)) continue;
        unconfirmed.delete(key);
        remove(key);
      }
      listener.onSynced?.(gaps);
    };
    const onMessage = (message: JsMsg): void => {
      const key = message.subject.slice(table.bucket.prefix.length);
      unconfirmed.delete(key);
      if (key === SYNCED_KEY) {
        gaps = isDeletion(message) ? undefined : decodeGaps(message.data);
        dropUnconfirmed();
      } else if (isDeletion(message)) {
        remove(key);
      } else {
        const value = bus.decode(table.channel, () => table.decode(message.data));
        if (value === undefined) return;
        known.add(key);
        listener.onSet(key, value, storedAtMs(message));
      }
    };
    const onCaughtUp = (): void => {
      caughtUp = true;
      dropUnconfirmed();
      listener.onLoaded?.();
    };
    const following = followStream(link, table.bucket, { needsDeletions: true, onMessage, onCaughtUp }, connected);
    return following.catch((error: unknown) => {
      throw table.isOptional ? new HandlerError(error) : error;
    });
  });
}
