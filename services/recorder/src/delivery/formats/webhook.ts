import { hash } from "node:crypto";
import { alertOf } from "./alertmanager.ts";
import type { ReceiverFormat } from "./format.ts";

/** What Go writes for a time that is not set. */
const NO_TIME = "0001-01-01T00:00:00Z";

/** Version 4 of the body of Alertmanager's webhooks, with one alert in it. */
export const webhook: ReceiverFormat = {
  spacingMs: 50,
  bodyOf([notice], { receiver, pageUrl }) {
    const { key, name, endMs } = notice;
    const status = endMs ? "resolved" : "firing";
    const alert = alertOf(notice);
    const endsAt = endMs ? new Date(endMs).toISOString() : NO_TIME;
    return {
      version: "4",
      groupKey: `{}:{alert_id=${JSON.stringify(key)}}`,
      truncatedAlerts: 0,
      status,
      receiver,
      groupLabels: { alertname: name, alert_id: key },
      commonLabels: alert.labels,
      commonAnnotations: alert.annotations,
      externalURL: pageUrl,
      alerts: [{ status, ...alert, endsAt, fingerprint: hash("sha256", key).slice(0, 16) }],
    };
  },
};
