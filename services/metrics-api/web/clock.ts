// Every time on the page is on a 24-hour clock, in the reader's zone.

const TIME = { hourCycle: "h23", hour: "2-digit", minute: "2-digit" } as const;
const DAY = { month: "short", day: "numeric" } as const;

/** With its zone, and with its date unless that is today. */
export function formatTime(date: Date): string {
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ ...DAY, year: "numeric" } as const);
  return date.toLocaleString([], { ...day, ...TIME, second: "2-digit", timeZoneName: "short" });
}

export function formatHour(date: Date): string {
  return date.toLocaleString([], { ...DAY, ...TIME, timeZoneName: "short" });
}

/** History is summed by days of UTC. */
export function formatUtcDay(date: Date): string {
  return `${date.toLocaleDateString([], { ...DAY, timeZone: "UTC" })} UTC`;
}

export function zoneName(): string {
  const parts = new Intl.DateTimeFormat([], { timeZoneName: "short" }).formatToParts();
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? "";
}

/** A label on a plot's axis, as exact as the distance between labels needs. */
export function formatTick(date: Date, stepSeconds: number): string {
  if (stepSeconds >= 86_400) return date.toLocaleDateString([], DAY);
  return date.toLocaleTimeString([], stepSeconds < 60 ? { ...TIME, second: "2-digit" } : TIME);
}
