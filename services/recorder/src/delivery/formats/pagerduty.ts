import { hash } from "node:crypto";
import { targetLines } from "../notices.ts";
import type { ReceiverFormat } from "./format.ts";

export const PAGERDUTY_URL = "https://events.pagerduty.com/v2/enqueue";

/** PagerDuty takes about 120 events a minute for each key. */
export const pagerduty: ReceiverFormat = {
  spacingMs: 550,
  urlOf: (given) => (given.pathname === "/" ? new URL("/v2/enqueue", given) : given),
  bodyOf([notice], { routingKey }) {
    const { key, name, severity, summary, details, link, labels, startMs, endMs } = notice;
    // Clusters may share a service, and a key may be longer than the 255 characters that PagerDuty takes.
    const event = {
      routing_key: routingKey,
      dedup_key: `picket-${hash("sha256", `${labels.cluster} ${key}`).slice(0, 32)}`,
    };
    if (endMs) return { ...event, event_action: "resolve" };
    return {
      ...event,
      event_action: "trigger",
      client: "Picket",
      client_url: link,
      links: [{ href: link, text: "Open in Picket" }],
      payload: {
        summary,
        source: labels.cluster ?? "picket",
        severity,
        timestamp: new Date(startMs).toISOString(),
        class: name,
        custom_details: { ...labels, details, targets: targetLines(notice) },
      },
    };
  },
};
