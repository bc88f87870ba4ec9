export { Bus, type BusOptions } from "./bus.ts";
export { ServerClock } from "./clock.ts";
export { decodeToken, encodeToken } from "./names.ts";
export { type NatsServers, parseNatsUrl } from "./url.ts";
