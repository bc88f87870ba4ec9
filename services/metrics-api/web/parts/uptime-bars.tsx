import { formatTimeSpent, type TimeSpent, type UptimeJson } from "@picket/api";
import type { JSX } from "preact";
import { formatHour, formatUtcDay } from "../clock.ts";

export type BarStep = "hour" | "day";
export type Bar = NonNullable<UptimeJson["bars"]>[number];

/** From the top of a bar to its foot. Each has a pattern of its own in page.css. */
const KINDS = ["down", "maintenance", "unmeasured", "up"] as const;
const READING_ORDER = ["up", "down", "maintenance", "unmeasured"] as const;

export function describeTimeSpent(spent: TimeSpent): string {
  const kinds = READING_ORDER.filter((kind) => spent[`${kind}Seconds`] > 0);
  return kinds.map((kind) => `${kind} ${formatTimeSpent(spent[`${kind}Seconds`])}`).join(", ");
}

export function formatBarStart({ start }: Bar, step: BarStep): string {
  return step === "day" ? formatUtcDay(new Date(start)) : formatHour(new Date(start));
}

/** A bar for each hour or day, divided by how its time was spent. One with any downtime is taller than the rest. */
export function UptimeBars({ uptime, step }: { uptime: UptimeJson; step: BarStep }): JSX.Element {
  return (
    <span class="bars" role="img" aria-label={describeTimeSpent(uptime)}>
      {uptime.bars?.map((bar) => (
        <span
          key={bar.start}
          class={bar.downSeconds > 0 ? "bar tall" : "bar"}
          title={`${formatBarStart(bar, step)}: ${describeTimeSpent(bar)}`}
        >
          {KINDS.filter((kind) => bar[`${kind}Seconds`] > 0).map((kind) => (
            <span key={kind} class={kind} style={{ flexGrow: Math.ceil(bar[`${kind}Seconds`]) }} />
          ))}
        </span>
      ))}
    </span>
  );
}

export function BarLegend(): JSX.Element {
  return (
    <p class="legend">
      {READING_ORDER.map((kind) => (
        <span key={kind}>
          <span class={`swatch ${kind}`} /> {kind}
        </span>
      ))}
    </p>
  );
}
