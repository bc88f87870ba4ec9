import { once } from "node:events";
import { request } from "node:https";
import { createInterface } from "node:readline";
import { checkOf } from "@picket/bus/testing";
import { cleanUp } from "@picket/testkit";
import { call } from "./client.ts";

const GROUP = "/apis/status.picket.dev/v1alpha1";

/** Gives a Probe these targets. They are hourly, so that they stay pending. */
export function setProbe(checks, key, targets, more = {}) {
  const [namespace, name] = key.split("/");
  const specs = targets.map((target) => checkOf(target, { intervalMs: 3_600_000, ...more }));
  return checks.set({ kind: "Probe", namespace, name }, specs);
}

/** Asks status.picket.dev on a secure port, as the aggregator of a stand-in cluster would. */
export function statusClient(address, cluster) {
  const get = (path, user = "alice", headers = {}) => call(address, `${GROUP}/${path}`, cluster.as(user, headers));
  return {
    get,
    /** Every page of a list. `path` must have a query. */
    async pages(path, headers = {}) {
      const pages = [];
      do {
        const token = pages.at(-1)?.metadata.continue ?? "";
        pages.push((await get(`${path}&continue=${token}`, "alice", headers)).body);
      } while (pages.at(-1).metadata.continue);
      return pages;
    },
    /** `events` grows as they come. */
    async watch(path, user = "alice") {
      const [host, port] = address.split(":");
      const options = { host, port, agent: false, rejectUnauthorized: false, ...cluster.as(user) };
      const sent = request({ ...options, path: `${GROUP}/${path}&watch=true` });
      cleanUp(() => void sent.destroy());
      const [response] = await once(sent.end(), "response");
      const events = [];
      const lines = createInterface(response).on("error", () => {});
      lines.on("line", (line) => events.push(JSON.parse(line)));
      const ended = new Promise((resolve) => lines.once("close", resolve));
      return { status: response.statusCode, events, ended, close: () => sent.destroy() };
    },
  };
}
