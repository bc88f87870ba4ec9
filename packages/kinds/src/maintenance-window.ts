import { fields } from "@picket/documents";
import { parsePrometheusDurationMs } from "@picket/go/durations";
import { describeError } from "@picket/service/errors";
import { Cron } from "croner";
import * as z from "zod";
import { celRules, column, defineKind, type ObjectOf, STANDARD_COLUMNS, statusWith } from "./define.ts";
import { labelSelector } from "./label-selector.ts";

const ONE_FORM = "needs either start and end, or schedule and duration";
const ZONE_WITH_SCHEDULE = "timeZone goes with a schedule; give start and end an offset, such as +01:00";
const END_AFTER_START = "must be later than start";
const TIME_FORM = 'must be a time with its offset, such as "2027-01-09T22:00:00Z" or "2027-01-09T23:00:00+01:00"';
const DURATION_FORM = "must be a duration such as 2h or 1h30m";
const MAX_DURATION_MS = 366 * 86_400_000;
const SCHEDULE = /^(@(hourly|daily|weekly|monthly|yearly)|[^ :]+( +[^ :]+){4})$/;
const SCHEDULE_FORM = 'must have five fields, as in "0 3 * * SUN", or be like @daily';

const time = (description: string) =>
  z.iso.datetime({ offset: true, error: TIME_FORM }).optional().describe(description);
const names = (description: string) => z.array(z.string().min(1)).min(1).max(1000).optional().describe(description);

const schedule = z.string().regex(SCHEDULE, { error: SCHEDULE_FORM, abort: true });
const duration = z
  .string()
  .regex(/^([0-9]+[wdhms])+$/, { error: DURATION_FORM, abort: true })
  .refine((text) => Boolean(parsePrometheusDurationMs(text)), DURATION_FORM)
  .refine((text) => (parsePrometheusDurationMs(text) ?? 0) <= MAX_DURATION_MS, "must be at most 366d");
const timeZone = z
  .string()
  .refine(isTimeZone, { error: 'must be the name of a time zone, such as "Europe/Paris"', abort: true });

/** A window that comes again and again, for settings that take one as a MaintenanceWindow does. */
export const recurringWindow = fields
  .object({ schedule, duration, timeZone: timeZone.optional() })
  .superRefine(refuseBadSchedule);
export type RecurringWindow = z.infer<typeof recurringWindow>;

const written = fields.object({
  start: time("When a single window begins."),
  end: time("When it ends."),
  schedule: schedule.optional().describe("When a recurring window begins, written as for a CronJob."),
  duration: duration.optional().describe("How long it lasts each time."),
  timeZone: timeZone.optional().describe("The schedule's time zone; UTC by default."),
  selector: labelSelector("a target or its Probe").optional().describe("Narrows the targets that it covers."),
  probes: names("Narrows them to those of the Probes with these names."),
  targets: names("Narrows them to these, written as picket status shows them."),
  reason: z.string().max(1000).optional().describe("Why, for people to read."),
});
type WindowSpec = z.infer<typeof written>;

const spec = written
  .refine(hasOneForm, ONE_FORM)
  .refine(({ schedule, timeZone }) => schedule !== undefined || timeZone === undefined, ZONE_WITH_SCHEDULE)
  .refine(({ start, end }) => !start || !end || Date.parse(end) > Date.parse(start), {
    path: ["end"],
    error: END_AFTER_START,
  })
  .superRefine(refuseBadSchedule)
  .meta(
    celRules(
      ["has(self.start) == has(self.end) && has(self.schedule) == has(self.duration)", ONE_FORM],
      ["has(self.start) != has(self.schedule)", ONE_FORM],
      ["has(self.schedule) || !has(self.timeZone)", ZONE_WITH_SCHEDULE],
      ["!has(self.start) || !has(self.end) || self.end > self.start", `end ${END_AFTER_START}`],
    ),
  );

export const MAINTENANCE_WINDOWS = defineKind({
  kind: "MaintenanceWindow",
  description: "A time in which targets are still probed, but cause no notification, Event or downtime.",
  reconciledBy: "recorder",
  verbs: { objects: "list watch", status: "update" },
  spec,
  status: statusWith({
    start: z.string().describe("When the present or next window begins."),
    end: z.string().describe("When it ends."),
  }),
  columns: [column("Start", ".status.start"), column("End", ".status.end"), ...STANDARD_COLUMNS],
});
export type MaintenanceWindow = ObjectOf<typeof MAINTENANCE_WINDOWS>;

export interface WindowOccurrence {
  readonly startMs: number;
  readonly endMs: number;
}

/** The first occurrence that ends after `nowMs`. It is undefined if there is no more. */
export function occurrenceOf(window: WindowSpec, nowMs: number): WindowOccurrence | undefined {
  const { start = "", end = "", schedule, duration = "", timeZone = "UTC" } = window;
  if (!schedule) return Date.parse(end) > nowMs ? { startMs: Date.parse(start), endMs: Date.parse(end) } : undefined;
  const durationMs = parsePrometheusDurationMs(duration) ?? 0;
  const cron = new Cron(schedule, { timezone: timeZone });
  // In the hour that comes twice when clocks go back, the next run by the wall clock may be one that is already over.
  const runs = cron.nextRuns(2, new Date(nowMs - durationMs));
  const startMs = runs.map((run) => run.getTime()).find((ms) => ms + durationMs > nowMs);
  return startMs === undefined ? undefined : { startMs, endMs: startMs + durationMs };
}

function hasOneForm({ start, end, schedule, duration }: WindowSpec): boolean {
  return !start === !end && !schedule === !duration && !start !== !schedule;
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

function refuseBadSchedule(window: WindowSpec, context: z.RefinementCtx): void {
  const message = explainBadSchedule(window);
  if (message) context.addIssue({ code: "custom", path: ["schedule"], message });
}

function explainBadSchedule({ schedule, timeZone = "UTC" }: WindowSpec): string | undefined {
  if (!schedule) return undefined;
  try {
    return new Cron(schedule, { timezone: timeZone }).nextRun() ? undefined : "names a day that never comes";
  } catch (error) {
    return `is no schedule: ${describeError(error).replace(/^CronPattern: /, "")}`;
  }
}
