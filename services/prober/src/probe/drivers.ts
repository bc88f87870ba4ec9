import { Libc } from "../icmp/libc.ts";
import type { ModuleConfig, ProberName } from "../modules/schema.ts";
import { TrustStores } from "../tls/trust.ts";
import type { Driver, Shared } from "./driver.ts";
import { Slots } from "./slots.ts";
import { Threads } from "./threads.ts";

const MATCHER_THREADS = 2;
const LARGE_BODIES = 4;

/** Each is imported when a module first needs it. */
export const DRIVERS: Readonly<Record<ProberName, (module: ModuleConfig, shared: Shared) => Promise<Driver>>> = {
  http: async ({ http }, shared) => (await import("../http/driver.ts")).httpDriver(http, shared),
  tcp: async ({ tcp }, shared) => (await import("../tcp/driver.ts")).tcpDriver(tcp, shared),
  unix: async ({ unix }, shared) => (await import("../tcp/driver.ts")).unixDriver(unix, shared),
  dns: async ({ dns }, shared) => (await import("../dns/driver.ts")).dnsDriver(dns, shared),
  icmp: async ({ icmp }, shared) => (await import("../icmp/driver.ts")).icmpDriver(icmp, shared),
  grpc: async ({ grpc }, shared) => (await import("../grpc/driver.ts")).grpcDriver(grpc, shared),
};

export function createShared(env: NodeJS.ProcessEnv): Shared {
  let libc: ReturnType<Shared["libc"]> | undefined;
  return {
    env,
    trust: new TrustStores(env),
    matchers: new Threads("body-matcher", MATCHER_THREADS),
    largeBodies: new Slots(LARGE_BODIES),
    libc() {
      libc ??= Libc.load();
      return libc;
    },
  };
}
