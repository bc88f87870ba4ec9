export { Bus, type BusOptions } from "./bus.ts";
export { ServerClock } from "./clock.ts";
export { type Grant, grantOf, leafSubjectsOf, ROLES, type Role } from "./grants.ts";
export type { NatsSecrets } from "./link.ts";
export { decodeToken, encodeToken } from "./names.ts";
export { type NatsServers, parseNatsUrl } from "./url.ts";
