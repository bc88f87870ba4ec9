// The bodies of /api/v1. Times are RFC 3339, and fields are only ever added. The web page loads all of this too.

export * from "./access.ts";
export * from "./drains.ts";
export * from "./evidence.ts";
export type * from "./faults.ts";
export * from "./history.ts";
export * from "./lists.ts";
export * from "./mesh.ts";
export type * from "./overview.ts";
export type * from "./problems.ts";
export * from "./targets.ts";
export * from "./usage.ts";
export * from "./wording.ts";
