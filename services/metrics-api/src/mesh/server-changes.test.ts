import { expect, test } from "vitest";
import { ServerChanges } from "./server-changes.ts";

test("lookups are unsettled for a while after a name server has gone, but not after a start", () => {
  const changes = new ServerChanges();
  const at = (seconds, ...nameServers) => changes.unsettledPaths({ apiServers: ["api"], nameServers }, seconds * 1000);
  expect([at(0, "a", "b"), at(10, "a"), at(150, "a"), at(160, "a")]).toEqual([[], ["dns"], ["dns"], []]);
});
