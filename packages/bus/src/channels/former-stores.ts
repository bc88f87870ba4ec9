import { every } from "@picket/service/tasks";
import type { Bus } from "../bus.ts";
import { catalogOf } from "../catalog.ts";
import type { Link } from "../link.ts";
import { BusNames, decodeToken } from "../names.ts";

const LOOK_EVERY_MS = 60_000;

/** What `dropFormerStores` publishes to. Grant it only on a server that no other cluster uses. */
export const FORMER_STORE_SUBJECTS: readonly string[] = ["$JS.API.STREAM.LIST", "$JS.API.STREAM.DELETE.*"];

/**
 * Frees the room of the stores from before the cluster had its present name, since NATS reserves each one's limit. What
 * no service can write again is kept until it has aged out, in case the name changes back.
 */
export function dropFormerStores(bus: Bus, signal: AbortSignal): Promise<void> {
  return bus.runOnEachConnection("dropping the streams of a former name", signal, (link, connected) =>
    every(LOOK_EVERY_MS, connected, () => dropFormerStoresOnce(link, bus.options.cluster)),
  );
}

export async function dropFormerStoresOnce({ jsm }: Link, cluster = "default"): Promise<void> {
  const own = new BusNames(cluster);
  const messagesIn = new Map<string, number>();
  const formerTokens = new Set<string>();
  for await (const { config, state } of jsm.streams.list()) {
    messagesIn.set(config.name, state.messages);
    const token = /^picket\.([^.]+)\./.exec(config.subjects?.[0] ?? "")?.[1];
    if (token && token !== own.domain) formerTokens.add(token);
  }
  for (const token of formerTokens) {
    // The buckets come first. Only a stream's subject tells a name for certain, so one must be left if this is cut short.
    for (const { stream, isIrreplaceable } of Object.values(catalogOf(new BusNames(decodeToken(token))))) {
      const messages = messagesIn.get(stream);
      if (messages === undefined || (isIrreplaceable && messages > 0)) continue;
      await jsm.streams.delete(stream);
    }
  }
}
