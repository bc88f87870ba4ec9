export { Bus, type BusOptions } from "./bus.ts";
export { ServerClock } from "./clock.ts";
export {
  agentSubjectsOf,
  type BusRole,
  leafSubjectsOf,
  type NatsPermissions,
  permissionsOf,
  permissionsOfNode,
  ROLES,
} from "./grants.ts";
export { joinBus } from "./join.ts";
export type { NatsSecrets } from "./link.ts";
export { decodeToken, digest, encodeToken } from "./names.ts";
export { nodeIn, nodeUri, reporterName } from "./node-identity.ts";
export { type NatsServers, parseNatsUrl } from "./url.ts";
