import { posix } from "node:path";
import { type Document, fields } from "@picket/documents";
import * as z from "zod";
import {
  type Checks,
  DEFAULT_COMMON,
  defaultSettings,
  each,
  KERNEL_CONDITIONS,
  KERNEL_EVENTS,
  type Settings,
} from "./settings.ts";
import { type Decoded, decodeWith, duration, isMapping, parsed, period, whole } from "./values.ts";

const DURATIONS = ["interval", "timeout", "window", "lookback", "clearAfter", "maxOffset"];

const percentage = parsed((text) => {
  const value = /^\d+(?:\.\d+)?\s*%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // A bare 0.9 is more likely a fraction than a percentage.
  if (value <= 100 && (text.endsWith("%") ? value > 0 : value >= 1)) return value;
  throw new Error(`must be a percentage such as 90%, not "${text}"`);
});

const path = parsed((text) => {
  if (!text.startsWith("/")) throw new Error("must be an absolute path on the node, without --host-root");
  return posix.resolve(text);
});

const url = parsed((text) => {
  if (!/^https?:$/.test(URL.parse(text)?.protocol ?? "")) throw new Error("must be an http:// or https:// URL");
  return text;
});

const pool = parsed((text) => {
  if (text.startsWith("/")) return posix.resolve(text);
  if (/^[\w+.-]*$/.test(text)) return text;
  throw new Error("must be the name of an LVM volume group, or the absolute path of a mount point");
});

const optional = (shape: z.ZodRawShape): z.ZodRawShape => z.object(shape).partial().shape;

/** `Name: false` is short for `Name: {enable: false}`. */
function check(shape: z.ZodRawShape = {}): z.ZodType {
  const mapping = fields.object(optional({ enable: fields.boolean(), ...shape }));
  return z.preprocess((value) => (typeof value === "string" ? { enable: value } : value), mapping);
}

function schemaOfFile(): z.ZodType<Record<string, unknown>> {
  const polled = { interval: period(100), failures: whole(1, 1000) };
  const windowed = { threshold: whole(1, 1000), window: period(1000) };
  const timeout = period(1);
  const checks: Record<keyof Checks, z.ZodType> = {
    ...each([...KERNEL_EVENTS, "KubeletStart", "DockerStart", "ContainerdStart"], check()),
    ...each(KERNEL_CONDITIONS, check({ clearAfter: duration() })),
    ...each(
      ["FrequentKubeletRestart", "FrequentDockerRestart", "FrequentContainerdRestart"],
      check({ ...polled, ...windowed }),
    ),
    ...each(["ConntrackFull", "PIDProblem", "FDProblem", "MemoryProblem"], check({ ...polled, threshold: percentage })),
    ...each(["KUBELETProblem", "KUBEPROXYProblem", "CNIProblem", "ScheduledEvent"], check({ ...polled, timeout, url })),
    ...each(["ProcessD", "ProcessZ"], check({ ...polled, threshold: whole(1, 1e6), ignore: z.array(z.string()) })),
    FrequentUnregisterNetDevice: check(windowed),
    CRIProblem: check({ ...polled, timeout, socket: z.preprocess(withoutScheme, path) }),
    NTPProblem: check({ ...polled, maxOffset: duration(), chronyPort: whole(1, 65_535), ntpdPort: whole(1, 65_535) }),
    ResolvConfFileProblem: check({ ...polled, path }),
    DiskReadonly: check({ ...polled, paths: z.array(path) }),
    DiskProblem: check({
      ...polled,
      ...each(["threshold", "inodeThreshold"], percentage),
      ...each(["paths", "requiredMounts"], z.array(path)),
      ...each(["ephemeralPool", "persistentPool"], pool),
    }),
  };
  const common = { ...polled, lookback: duration(), clearAfter: duration() };
  return fields.object(optional({ version: z.literal("1"), ...common, checks: fields.object(optional(checks)) }));
}

function withoutScheme(value: unknown): unknown {
  return typeof value === "string" ? value.replace(/^unix:\/\//, "") : value;
}

/** The schema has checked each value. In the code, a duration's name carries its unit. */
function overlay<T extends object>(defaults: T, given: unknown): T {
  const entries = Object.entries(given ?? {}).map(([key, value]) => [
    DURATIONS.includes(key) ? `${key}Ms` : key,
    value,
  ]);
  return { ...defaults, ...Object.fromEntries(entries) };
}

export function isSettingsFile({ value }: Document): boolean {
  if (!isMapping(value) || "kind" in value) return false;
  const keys = Object.keys(value).filter((key) => key !== "version");
  const isCommon = (key: string): boolean => key in DEFAULT_COMMON || `${key}Ms` in DEFAULT_COMMON;
  // Other programs have a list of checks.
  return ("checks" in value && !Array.isArray(value.checks)) || (keys.length > 0 && keys.every(isCommon));
}

/** The file that `--config` names. */
export function decodeSettings(document: Document): Decoded<Settings> {
  const { value, diagnostics } = decodeWith(document, schemaOfFile());
  if (!value) return { value, diagnostics };
  const { checks: given, version: _, ...common } = value;
  const defaults = defaultSettings(overlay(DEFAULT_COMMON, common));
  const checks = { ...defaults.checks };
  for (const [name, settings] of Object.entries(given ?? {})) {
    Object.assign(checks, { [name]: overlay(checks[name as keyof Checks], settings) });
  }
  if (checks.ScheduledEvent.enable && checks.ScheduledEvent.url === "") {
    const message = "required: the URL at which your cloud lists this machine's scheduled events";
    return { value: undefined, diagnostics: [document.diagnose(["checks", "ScheduledEvent", "url"], message)] };
  }
  return { value: { ...defaults, checks }, diagnostics };
}
