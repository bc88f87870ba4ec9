import type { ZodType } from "zod";
import type { Host } from "../host/host.ts";
import type { Sightings } from "./baseline.ts";
import type * as SettingTypes from "./config/setting-types.ts";
import type { Recovery } from "./logs/log-condition.ts";
import type { Look } from "./poll.ts";

/** This is a built-in test of a node. It runs once it is listed in `node-checks/index.ts`. */
export interface NodeCheck<Own = Record<string, unknown>> {
  /** This is its key in the settings file, and the type of its condition. */
  readonly name: string;
  /** Its condition says this on a healthy node. Without this it has no condition, and makes only events. */
  readonly healthy?: { readonly reason: string; readonly message: string };
  readonly offByDefault?: boolean;
  /** The file leaves out a name's `Ms`, because it gives a duration with its unit: `timeoutMs` is `timeout: 10s`. */
  readonly settings?: { readonly [Name in keyof Own]: Setting<Own[Name]> };
  /** Finds a mistake that the schema of no single setting can. */
  validate?(settings: NodeCheckSettings<Own>): { readonly field: string; readonly message: string } | undefined;

  readonly poll?: {
    /** These are the problems that it can find. */
    readonly reasons: readonly [string, ...string[]];
    /** Set this if the look applies the setting `failures` itself. */
    readonly countsFailures?: boolean;
    /** This is called once, so the look may keep state. */
    createLook(host: Host, settings: NodeCheckSettings<Own>, all: AgentSettings, sightings: Sightings): Look;
  };

  kernelRules?(settings: NodeCheckSettings<Own>): readonly KernelRule[];
  /** Tells from the host that a problem is over. A monitor file's condition of the same name uses it too. */
  readonly recovery?: Recovery;
  /** Makes the condition hold only while `threshold` matching lines lie within the window. */
  frequency?(settings: NodeCheckSettings<Own>): { readonly threshold: number; readonly windowMs: number };

  /** This is called once. Each of systemd's lines that the result accepts is a Normal event. */
  createSystemdMatcher?(): (text: string) => boolean;
}

export interface Setting<T> {
  readonly default: T;
  /** The types are passed in, not imported, so that an agent with no settings file does not load zod. */
  schema(types: typeof SettingTypes): ZodType<T>;
}

/** A line that matches sets the node check's condition, or is an event if the node check has none. */
export interface KernelRule {
  readonly pattern: RegExp;
  /** The default is the node check's name. */
  readonly reason?: string;
  /** Makes an event although the node check has a condition. */
  readonly eventOnly?: boolean;
  /** Ignores lines that a program wrote to /dev/kmsg. */
  readonly kernelOnly?: boolean;
  /** Makes the message from the line. The default is the line itself. */
  describe?(text: string): string;
}

/** The top of the settings file sets these for every node check that has no default of its own. */
export const COMMON_DEFAULTS = { intervalMs: 30_000, failures: 3, lookbackMs: 300_000, clearAfterMs: 0 };

export type NodeCheckSettings<Own> = typeof COMMON_DEFAULTS & { readonly enable: boolean } & Own;

/** `checks` has only the values that the settings file gives, by the node check's name. */
export type AgentSettings = typeof COMMON_DEFAULTS & { readonly checks: Readonly<Record<string, object | undefined>> };

export const DEFAULT_SETTINGS: AgentSettings = { ...COMMON_DEFAULTS, checks: {} };

/** Lets TypeScript infer the type of the settings. */
export function nodeCheck<Own>(definition: NodeCheck<Own>): NodeCheck<Own> {
  return definition;
}

/** The file's values for this node check come first, then its own defaults, then the top of the file. */
export function settingsOf<Own>(check: NodeCheck<Own>, { checks, ...common }: AgentSettings): NodeCheckSettings<Own> {
  const own = Object.entries<Setting<unknown>>(check.settings ?? {}).map(([name, setting]) => [name, setting.default]);
  return { ...common, enable: !check.offByDefault, ...Object.fromEntries(own), ...checks[check.name] };
}
