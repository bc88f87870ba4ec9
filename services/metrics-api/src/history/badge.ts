import { formatUptime } from "@picket/api";
import { HttpError } from "@picket/service";
import type { Sources } from "../platform.ts";
import { spanMsOf } from "./span.ts";
import { subjectsOf, UptimeReading } from "./uptime.ts";

const CHARACTER_WIDTH = 7;
const PADDING = 12;
/** A target with no objective is held against this one. */
const USUAL_OBJECTIVE = 0.999;

/** The uptime of the targets that `id` or `name` asks for, together. It holds no text of any user's. */
export function drawBadge(sources: Sources, query: URLSearchParams): string {
  if (!query.get("id") && !query.get("name")) throw new HttpError(400, 'give the parameter "id" or "name"');
  const spanMs = spanMsOf(query, "30d");
  const all = subjectsOf(sources, query).map((one) => new UptimeReading(one, spanMs, one.history.presentMs).describe());
  if (all.length === 0) throw new HttpError(404, "there is no such target");
  const upSeconds = all.reduce((sum, one) => sum + one.upSeconds, 0);
  const judgedSeconds = all.reduce((sum, one) => sum + one.downSeconds, upSeconds);
  const uptime = judgedSeconds > 0 ? upSeconds / judgedSeconds : null;
  // `since` has been read as a duration, so it holds only digits and letters.
  const label = `uptime ${query.get("since") || "30d"}`;
  return svgOf(label, uptime === null ? "no data" : formatUptime(uptime), colourOf(uptime, all[0]?.budget?.objective));
}

function colourOf(uptime: number | null, objective = USUAL_OBJECTIVE): string {
  if (uptime === null) return "#6b7280";
  if (uptime >= objective) return "#15803d";
  return 1 - uptime <= 10 * (1 - objective) ? "#b45309" : "#b91c1c";
}

function svgOf(label: string, value: string, colour: string): string {
  const left = label.length * CHARACTER_WIDTH + PADDING;
  const right = value.length * CHARACTER_WIDTH + PADDING;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${label}: ${value}">
<rect width="${left}" height="20" fill="#374151"/><rect x="${left}" width="${right}" height="20" fill="${colour}"/>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
<text x="${left / 2}" y="14">${label}</text><text x="${left + right / 2}" y="14">${value}</text></g></svg>
`;
}
