/** Every check has a switch. */
export interface Switch {
  readonly enable: boolean;
}

export interface Polled extends Switch {
  readonly intervalMs: number;
  /** How many bad looks in a row make a problem. */
  readonly failures: number;
}

export interface Latched extends Switch {
  /** Since the last matching line. 0 is never. */
  readonly clearAfterMs: number;
}

/** A percentage of a limit, or a number of things. */
export interface Threshold {
  readonly threshold: number;
}

export interface Windowed extends Threshold {
  readonly windowMs: number;
}

export interface Remote extends Polled {
  readonly timeoutMs: number;
  /** Empty for the component's usual address, which is tried only if the host has that component. */
  readonly url: string;
}

export type ProcessSettings = Polled & Threshold & { readonly ignore: readonly string[] };
export type CriSettings = Polled & { readonly timeoutMs: number; readonly socket: string };

export interface NtpSettings extends Polled {
  /** 0 leaves the offset unchecked. */
  readonly maxOffsetMs: number;
  readonly chronyPort: number;
  readonly ntpdPort: number;
}

export interface DiskSettings extends Polled, Threshold {
  readonly inodeThreshold: number;
  readonly paths: readonly string[];
  readonly requiredMounts: readonly string[];
  /** Each is an LVM volume group, a mount point, or empty. */
  readonly ephemeralPool: string;
  readonly persistentPool: string;
}

/** What the top of the file sets for all checks. */
export interface Common {
  readonly intervalMs: number;
  readonly failures: number;
  readonly lookbackMs: number;
  readonly clearAfterMs: number;
}

export const KERNEL_EVENTS = [
  "OOMKilling",
  "TaskHung",
  "KernelOops",
  "SoftLockup",
  "UnregisterNetDevice",
  "Ext4Error",
  "Ext4Warning",
  "IOError",
  "MemoryReadError",
  "CperHardwareErrorCorrected",
  "CperHardwareErrorRecoverable",
] as const;
export const KERNEL_CONDITIONS = [
  "KernelDeadlock",
  "ReadonlyFilesystem",
  "XfsShutdown",
  "CperHardwareErrorFatal",
] as const;
export const UNITS = ["Kubelet", "Docker", "Containerd"] as const;
export type Unit = (typeof UNITS)[number];

export interface Checks
  extends Record<(typeof KERNEL_EVENTS)[number] | `${Unit}Start`, Switch>,
    Record<(typeof KERNEL_CONDITIONS)[number], Latched>,
    Record<`Frequent${Unit}Restart`, Polled & Windowed>,
    Record<"ConntrackFull" | "PIDProblem" | "FDProblem" | "MemoryProblem", Polled & Threshold>,
    Record<"KUBELETProblem" | "KUBEPROXYProblem" | "CNIProblem" | "ScheduledEvent", Remote>,
    Record<"ProcessD" | "ProcessZ", ProcessSettings> {
  readonly FrequentUnregisterNetDevice: Switch & Windowed;
  readonly CRIProblem: CriSettings;
  readonly NTPProblem: NtpSettings;
  readonly ResolvConfFileProblem: Polled & { readonly path: string };
  readonly DiskReadonly: Polled & { readonly paths: readonly string[] };
  readonly DiskProblem: DiskSettings;
}

export interface Settings extends Common {
  readonly checks: Checks;
}

export const DEFAULT_COMMON: Common = { intervalMs: 30_000, failures: 3, lookbackMs: 300_000, clearAfterMs: 0 };

const DATA_PATHS = ["/var/lib/kubelet", "/var/lib/containerd", "/var/lib/docker", "/var/lib/containers", "/var/log"];

export function each<Key extends string, T>(keys: readonly Key[], value: T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, T>;
}

export function defaultSettings(common: Common = DEFAULT_COMMON): Settings {
  const enable = true;
  const polled = { enable, intervalMs: common.intervalMs, failures: common.failures };
  const remote = { ...polled, timeoutMs: 10_000, url: "" };
  // Ten restarts are already ten failures, and a window that must be bad three times over would miss most loops.
  const restarts = { enable, intervalMs: 300_000, failures: 1, threshold: 10, windowMs: 600_000 };
  const checks: Checks = {
    ...each([...KERNEL_EVENTS, "KubeletStart", "DockerStart", "ContainerdStart"], { enable }),
    ...each(KERNEL_CONDITIONS, { enable, clearAfterMs: common.clearAfterMs }),
    ...each(["FrequentKubeletRestart", "FrequentDockerRestart", "FrequentContainerdRestart"], restarts),
    ...each(["PIDProblem", "FDProblem", "MemoryProblem"], { ...polled, threshold: 90 }),
    ...each(["KUBELETProblem", "KUBEPROXYProblem", "CNIProblem"], remote),
    FrequentUnregisterNetDevice: { enable, threshold: 3, windowMs: 1_200_000 },
    ConntrackFull: { ...polled, threshold: 80 },
    ScheduledEvent: { ...remote, enable: false },
    CRIProblem: { ...polled, timeoutMs: 10_000, socket: "" },
    NTPProblem: { ...polled, maxOffsetMs: 8000, chronyPort: 323, ntpdPort: 123 },
    ResolvConfFileProblem: { ...polled, path: "/etc/resolv.conf" },
    ProcessD: { ...polled, threshold: 1, ignore: ["heartbeat", "update"] },
    ProcessZ: { ...polled, threshold: 20, ignore: [] },
    DiskReadonly: { ...polled, paths: DATA_PATHS },
    DiskProblem: {
      ...polled,
      threshold: 90,
      inodeThreshold: 90,
      paths: ["/", ...DATA_PATHS],
      requiredMounts: [],
      ephemeralPool: "vg-everest-localvolume-ephemeral",
      persistentPool: "vg-everest-localvolume-persistent",
    },
  };
  return { ...common, checks };
}
