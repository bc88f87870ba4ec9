import { documentOf, formatDiagnostic } from "@picket/documents";
import { expect, test } from "vitest";
import { MAINTENANCE_WINDOWS, occurrenceOf } from "./maintenance-window.ts";
import { readObject } from "./read.ts";
import { RECEIVERS } from "./receiver.ts";

function errorsOf(kind, spec) {
  const result = readObject(kind, documentOf({ apiVersion: kind.apiVersion, metadata: { name: "a" }, spec }, "a.yaml"));
  return result.ok ? "" : result.errors.map(formatDiagnostic).join("\n");
}

function occurrenceAt(spec, time) {
  const found = occurrenceOf(spec, Date.parse(time));
  return found && [found.startMs, found.endMs].map((ms) => new Date(ms).toISOString().slice(5, 16));
}

const once = { start: "2027-01-09T22:00:00Z", end: "2027-01-10T00:00:00+01:00" };

test("a single window lasts from its start until its end", () => {
  expect(errorsOf(MAINTENANCE_WINDOWS, once)).toBe("");
  expect(occurrenceAt(once, "2027-01-09T22:59:59Z")).toEqual(["01-09T22:00", "01-09T23:00"]);
  expect(occurrenceAt(once, "2027-01-09T23:00:00Z")).toBeUndefined();
});

test("a recurring window follows its time zone's clock, through both changes of it", () => {
  const nightly = { schedule: "30 2 * * *", duration: "1h", timeZone: "Europe/Paris" };
  expect(occurrenceAt(nightly, "2027-01-09T02:00:00Z")).toEqual(["01-09T01:30", "01-09T02:30"]);
  expect(occurrenceAt(nightly, "2027-01-09T02:30:00Z")).toEqual(["01-10T01:30", "01-10T02:30"]);
  expect(occurrenceAt(nightly, "2027-07-09T00:00:00Z")).toEqual(["07-09T00:30", "07-09T01:30"]);
  // There is no 02:30 on the first of these days, and there are two on the second.
  expect(occurrenceAt(nightly, "2027-03-28T00:00:00Z")).toEqual(["03-28T01:00", "03-28T02:00"]);
  for (const day of ["03-28", "10-31"]) {
    for (let minutes = 0; minutes < 300; minutes += 10) {
      const nowMs = Date.parse(`2027-${day}T00:00:00Z`) + 60_000 * minutes;
      expect(occurrenceOf(nightly, nowMs).endMs).toBeGreaterThan(nowMs);
    }
  }
});

test("a window that is under way when the clocks go forward is still found", () => {
  const nightly = { schedule: "30 2 * * *", duration: "1h", timeZone: "Europe/Paris" };
  expect(occurrenceAt(nightly, "2027-03-28T01:45:00Z")).toEqual(["03-28T01:00", "03-28T02:00"]);
});

test.for([
  [{ start: once.start }, "needs either start and end, or schedule and duration"],
  [{ ...once, schedule: "@daily", duration: "1h" }, "needs either"],
  [{ ...once, start: "2027-01-09 22:00" }, "spec.start: must be a time with its offset"],
  [{ start: once.end, end: once.start }, "spec.end: must be later than start"],
  [{ ...once, timeZone: "UTC" }, "timeZone goes with a schedule"],
  [{ schedule: "0 3 * *", duration: "1h" }, "spec.schedule: must have five fields"],
  [{ schedule: "0 25 * * *", duration: "1h" }, "spec.schedule: is no schedule"],
  [{ schedule: "0 3 30 2 *", duration: "1h" }, "names a day that never comes"],
  [{ schedule: "@daily", duration: "99999999w" }, "spec.duration: must be at most 366d"],
  [{ schedule: "@daily", duration: "90" }, "spec.duration: must be a duration"],
  [{ schedule: "@daily", duration: "1h", timeZone: "Paris" }, "spec.timeZone: must be the name of a time zone"],
])("the window %j is refused", ([spec, message]) => expect(errorsOf(MAINTENANCE_WINDOWS, spec)).toContain(message));

test.for([
  [{}, "needs exactly one of webhook, slack, pagerduty, alertmanager"],
  [{ slack: { url: "http://a" }, selector: { matchLabels: { severity: "critcal" } } }, 'did you mean "critical"'],
  [{ slack: {} }, "spec.slack: needs exactly one of url, urlSecret"],
  [{ slack: { url: "hooks.test/s3cret" } }, "spec.slack.url: must be a URL"],
  [{ webhook: { url: "http://[s3cret" } }, "spec.webhook.url: must be a URL"],
  [{ pagerduty: { routingkey: "s3cret" } }, 'did you mean "routingKey"'],
])("the Receiver %j is refused, and its secret is not repeated", ([spec, message]) => {
  expect(errorsOf(RECEIVERS, spec)).toContain(message);
  expect(errorsOf(RECEIVERS, spec)).not.toContain("s3cret");
});
