import type { Notice } from "../../alerts/alert.ts";
import { targetLines } from "../notices.ts";
import type { ReceiverFormat } from "./format.ts";

const API_PATH = "/api/v2/alerts";
const TARGETS_IN_DESCRIPTION = 10;
/** Alertmanager takes an alert that is not repeated for resolved. This leaves time for Picket to be repaired. */
const LAPSES_AFTER_MS = 3_600_000;

export const alertmanager: ReceiverFormat = {
  spacingMs: 50,
  repeatEveryMs: 60_000,
  urlOf(given) {
    const url = new URL(given);
    if (!url.pathname.endsWith(API_PATH)) url.pathname = url.pathname.replace(/\/?$/, API_PATH);
    return url;
  },
  bodyOf: (notices, { nowMs }) =>
    notices.map((notice) => ({
      ...alertOf(notice),
      endsAt: new Date(notice.endMs || nowMs + LAPSES_AFTER_MS).toISOString(),
    })),
};

/** Labels are an alert's identity, so all that may change is in annotations. */
export function alertOf(
  notice: Notice,
): Record<"labels" | "annotations", object> & Record<"startsAt" | "generatorURL", string> {
  const { key, name, severity, summary, details, link, labels, targetCount, startMs } = notice;
  const description = [...details, ...targetLines(notice, TARGETS_IN_DESCRIPTION)].join("\n") || summary;
  const targets = targetCount > 0 && { targets: targetLines(notice).join("\n"), target_count: `${targetCount}` };
  return {
    labels: { alertname: name, severity, alert_id: key, ...labels },
    annotations: { summary, description, link, ...targets },
    startsAt: new Date(startMs).toISOString(),
    generatorURL: link,
  };
}
