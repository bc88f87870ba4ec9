import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { HttpError, type Service } from "@picket/service";
import { pause, untilAborted } from "@picket/service/tasks";
import { wholeNumber } from "../../json-routes.ts";
import type { MetricsApiRequest } from "../apis/api-group.ts";
import { describeFailure } from "../status.ts";
import type { ReadEntry, ResultReplies } from "./replies.ts";
import type { ResultSelection } from "./selection.ts";
import { hasSameNames, listVersionOf, MAX_WATCHED, type ResultSnapshot, takeSnapshot } from "./snapshot.ts";

const MAX_WATCHES = 100;
const MAX_WATCHES_OF_USER = 10;
const LONGEST_SECONDS = 3600;
const LOOK_EVERY_MS = 1000;
/** With many or large watches each looks less often, so that together they take no more of the time than this. */
const SHARE_OF_TIME = 0.1;
/** However slow a look was, the next comes this soon. */
const LONGEST_PAUSE_MS = 30_000;

type WatchEvent = readonly [type: "ADDED" | "MODIFIED" | "DELETED", read: ReadEntry];

/** The watches that are open. Each compares its selection with what it last told. */
export class ResultWatches {
  readonly #service: Service;
  readonly #open = new Set<{ readonly username: string; readonly stop: AbortController }>();

  constructor(service: Service) {
    this.#service = service;
    service.run(async (signal) => {
      await untilAborted(signal);
      for (const { stop } of this.#open) stop.abort();
    });
  }

  /** Resolves once the watch has begun. Throws HttpError if it cannot. */
  async start(selection: ResultSelection, replies: ResultReplies, request: MetricsApiRequest): Promise<void> {
    const { query, response, username } = request;
    if (query.get("sendInitialEvents") === "true")
      throw new HttpError(400, "sendInitialEvents is not supported; list, and then watch");
    const seconds = Math.min(wholeNumber(query, "timeoutSeconds") || LONGEST_SECONDS, LONGEST_SECONDS);
    const snapshot = await snapshotToWatch(selection, request.signal);
    if (this.#open.size >= MAX_WATCHES) throw new HttpError(429, `${MAX_WATCHES} watches are open already`);
    if ([...this.#open].filter((one) => one.username === username).length >= MAX_WATCHES_OF_USER)
      throw new HttpError(429, `you have ${MAX_WATCHES_OF_USER} watches open already`);
    if (response.closed) return;

    const watch = { username, stop: new AbortController() };
    const timer = setTimeout(() => watch.stop.abort(), seconds * 1000);
    this.#open.add(watch);
    response.once("close", () => watch.stop.abort());
    response.writeHead(200, { "content-type": "application/json" }).flushHeaders();
    const { signal } = watch.stop;
    void this.#follow(selection, replies, snapshot, { ...request, signal })
      .catch((error: unknown) => signal.aborted || this.#fail(response, error))
      .finally(() => {
        clearTimeout(timer);
        this.#open.delete(watch);
        // A client that has stopped reading would never take the end.
        if (response.writableNeedDrain) response.destroy();
        else response.end();
      });
  }

  async #follow(
    selection: ResultSelection,
    replies: ResultReplies,
    first: ResultSnapshot,
    { query, response, signal }: MetricsApiRequest,
  ): Promise<void> {
    let told = first;
    let events = eventsSince(query.get("resourceVersion"), first);
    let tookMs = 0;
    while (!signal.aborted) {
      for (const [type, read] of events) {
        const hasRoom = response.write(`${JSON.stringify({ type, object: replies.one(read) })}\n`);
        if (!hasRoom) await once(response, "drain", { signal });
      }
      const fairMs = (tookMs * this.#open.size) / SHARE_OF_TIME;
      await pause(Math.min(Math.max(LOOK_EVERY_MS, fairMs), LONGEST_PAUSE_MS), signal);
      const startedMs = performance.now();
      const snapshot = await snapshotToWatch(selection, signal);
      tookMs = performance.now() - startedMs;
      events = eventsBetween(told, snapshot);
      told = snapshot;
    }
  }

  #fail(response: ServerResponse, error: unknown): void {
    const failure = error instanceof HttpError ? error : new HttpError(500, "internal error");
    if (failure !== error) this.#service.log.error({ err: error }, "a watch failed");
    response.write(`${JSON.stringify({ type: "ERROR", object: describeFailure(failure) })}\n`);
  }
}

async function snapshotToWatch(selection: ResultSelection, signal: AbortSignal): Promise<ResultSnapshot> {
  const snapshot = await takeSnapshot(selection, signal);
  if (snapshot) return snapshot;
  const limit = `a watch covers at most ${MAX_WATCHED} ${selection.resource.plural}`;
  throw new HttpError(
    400,
    `${limit}; narrow it by namespace, by label or with the field selector status.state!=passing`,
  );
}

/** What a client has missed since its list. It is not known which objects changed, so all are sent if any did. */
function eventsSince(listVersion: string | null, snapshot: ResultSnapshot): WatchEvent[] {
  if (!listVersion || listVersion === "0") return eventsBetween(new Map(), snapshot);
  const version = listVersionOf(snapshot);
  if (version === listVersion) return [];
  if (!hasSameNames(version, listVersion)) throw new HttpError(410, "the list is out of date; list and watch again");
  return [...snapshot.values()].map(({ read }) => ["MODIFIED", read]);
}

function eventsBetween(before: ResultSnapshot, after: ResultSnapshot): WatchEvent[] {
  const events: WatchEvent[] = [];
  for (const [key, { read }] of before) if (!after.has(key)) events.push(["DELETED", read]);
  for (const [key, { read, version }] of after) {
    const earlier = before.get(key);
    if (earlier?.version !== version) events.push([earlier ? "MODIFIED" : "ADDED", read]);
  }
  return events;
}
