import type { NodeCheck } from "../node-check.ts";
import { cniProblem } from "./cni.ts";
import { kubeletProblem, kubeProxyProblem } from "./components.ts";
import { defaultRouteProblem } from "./default-route.ts";
import { diskProblem, diskReadonly } from "./disks.ts";
import { readonlyFilesystem, xfsShutdown } from "./filesystems.ts";
import { forkProblem } from "./forks.ts";
import { kernelDeadlock, taskHung } from "./hung-tasks.ts";
import { interfaceProblem } from "./interfaces.ts";
import { fatalHardwareError, frequentUnregisterNetDevice, kernelEvents } from "./kernel-errors.ts";
import { conntrackFull, fdProblem, memoryProblem, pidProblem } from "./limits.ts";
import { ntpProblem } from "./ntp.ts";
import { nvidiaXidError } from "./nvidia-xid.ts";
import { resolvConfFileProblem } from "./resolv-conf.ts";
import { criProblem } from "./runtime.ts";
import { scheduledEvent } from "./scheduled-event.ts";
import { serviceStarts } from "./service-starts.ts";
import { diskSlow } from "./slow-disks.ts";
import { podStuckTerminating } from "./stuck-pods.ts";
import { processD, processZ } from "./stuck-processes.ts";

/** The settings file's schema, the polling loops and the built-in log monitors are all made from this list. */
export const NODE_CHECKS: readonly NodeCheck[] = [
  ...kernelEvents,
  taskHung,
  kernelDeadlock,
  readonlyFilesystem,
  xfsShutdown,
  fatalHardwareError,
  frequentUnregisterNetDevice,
  nvidiaXidError,
  conntrackFull,
  pidProblem,
  forkProblem,
  fdProblem,
  memoryProblem,
  processD,
  processZ,
  ntpProblem,
  diskReadonly,
  diskProblem,
  diskSlow,
  ...serviceStarts,
  criProblem,
  kubeletProblem,
  kubeProxyProblem,
  podStuckTerminating,
  cniProblem,
  interfaceProblem,
  defaultRouteProblem,
  resolvConfFileProblem,
  scheduledEvent,
];
