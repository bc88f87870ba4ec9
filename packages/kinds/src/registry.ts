import type { Kind } from "./define.ts";
import { ETCD_BACKUPS, ETCD_CLUSTERS, ETCD_RESTORES } from "./etcd.ts";
import { HEALTH_CHECKS } from "./health-check.ts";
import { MAINTENANCE_WINDOWS } from "./maintenance-window.ts";
import { PROBE_MODULES } from "./probe-module.ts";
import { RECEIVERS } from "./receiver.ts";

/** The kinds of the group picket.dev. `picket check`, `doctor`, `uninstall` and deploy/crds all follow this list. */
export const PICKET_KINDS: readonly Kind[] = [
  HEALTH_CHECKS,
  PROBE_MODULES,
  RECEIVERS,
  MAINTENANCE_WINDOWS,
  ETCD_CLUSTERS,
  ETCD_BACKUPS,
  ETCD_RESTORES,
];
