import { randomBytes } from "node:crypto";
import { formatDetail } from "@picket/api";
import { picket } from "@picket/proto/history";
import type { Alert, AlertEnding, Notice } from "../alerts/alert.ts";
import type { DeclaredReceiver } from "../declared/objects.ts";
import type { RecordedTarget } from "../history/recorded-target.ts";

const MAX_LINE_LENGTH = 400;
const MAX_DETAILS = 10;
/** The lines of the targets that a notice lists take up no more than this. */
const MAX_TARGETS_LENGTH = 24_000;

export interface NoticeSettings {
  /** Where people reach the web page, with a closing slash. */
  readonly pageUrl: string;
  readonly cluster: string | undefined;
}

export function firingNotice(
  alert: Alert,
  heard: readonly RecordedTarget[],
  receiver: DeclaredReceiver,
  { pageUrl, cluster }: NoticeSettings,
  nowMs: number,
): Notice {
  const { key, name, severity } = alert;
  const { summary, details = [], page, labels, startMs = nowMs } = alert.describe(heard, receiver);
  const namespaces = new Set(heard.map(({ row }) => row.namespace));
  const namespace = namespaces.size === 1 ? [...namespaces][0] : undefined;
  const allLabels = Object.entries({ ...labels, ...(cluster && { cluster }), ...(namespace && { namespace }) });
  return new picket.v1.Notice({
    key,
    name,
    severity,
    summary: oneLine(inCluster(cluster, summary)),
    details: details.slice(0, MAX_DETAILS).map(oneLine),
    targets: linesOf(heard),
    targetCount: heard.length,
    link: pageUrl + page,
    labels: Object.fromEntries(allLabels.map(([label, value]) => [label, oneLine(value)])),
    startMs,
  });
}

export function resolvedNotice(firing: Notice, ending: AlertEnding): Notice {
  const { cluster } = firing.labels;
  const summary = ending.summary ? inCluster(cluster, ending.summary) : firing.summary;
  return new picket.v1.Notice({
    ...firing,
    summary: oneLine(`Resolved: ${summary}`),
    details: ending.details?.map(oneLine) ?? [],
    endMs: Math.max(ending.endMs, firing.startMs),
  });
}

function inCluster(cluster: string | undefined, summary: string): string {
  return cluster ? `[${cluster}] ${summary}` : summary;
}

export function sampleNotice({ id }: DeclaredReceiver, { pageUrl, cluster }: NoticeSettings, nowMs: number): Notice {
  return new picket.v1.Notice({
    key: `sample-${randomBytes(6).toString("hex")}`,
    name: "PicketTest",
    severity: "info",
    summary: oneLine(`This is a test of the Receiver ${id}. Nothing is wrong.`),
    link: pageUrl,
    labels: cluster ? { cluster } : {},
    startMs: nowMs,
  });
}

function linesOf(targets: readonly RecordedTarget[]): string[] {
  const lines: string[] = [];
  let length = 0;
  for (const { row } of targets) {
    const { namespace, probe, target, location, outcome } = row;
    const from = location === "default" ? "" : ` from ${location}`;
    const why = outcome?.state === "failing" ? `: ${formatDetail(outcome.detail) || outcome.reason}` : "";
    const line = oneLine(`${target}${from} (${namespace}/${probe})${why}`);
    length += line.length;
    if (length > MAX_TARGETS_LENGTH) break;
    lines.push(line);
  }
  return lines;
}

/** Targets and what they answer are anyone's text, which must not add lines of its own or turn others around. */
function oneLine(text: string): string {
  return shorten(text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, " "), MAX_LINE_LENGTH);
}

export function shorten(text: string, length: number): string {
  return (text.length > length ? `${text.slice(0, length - 1)}…` : text).toWellFormed();
}

/** The first few of a notice's targets, and a line for the rest. */
export function targetLines({ targets, targetCount }: Notice, count = targets.length): string[] {
  const shown = targets.slice(0, count);
  return targetCount > shown.length ? [...shown, `and ${targetCount - shown.length} more`] : shown;
}
