import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import type { MeshPlanTarget } from "@picket/bus/mesh";
import type { MeshPath } from "@picket/mesh/link";
import { PacketSizes } from "./packet-sizes.ts";
import { type PacketRoute, type TestOutcome, testDns, testTcp, testUdp } from "./packets.ts";

/** An MTU that is raised shows in no failure, so it is read again this often. */
const READ_MTU_EVERY_MS = 600_000;

export type PathTests = Readonly<Record<MeshPath, (target: MeshPlanTarget) => Promise<TestOutcome>>>;

/** The name server that a pod was given, and a name that it must know. */
interface ClusterDns {
  readonly server: string;
  readonly name: string;
}

/** Gives undefined outside a cluster. The kubelet writes the file once, when the pod starts. */
export function readClusterDns(path = "/etc/resolv.conf"): ClusterDns | undefined {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
  const server = /^nameserver[ \t]+(\S+)/m.exec(text)?.[1] ?? "";
  const domain = /^search\b.*[ \t](svc\.\S*[^\s.])/m.exec(text)?.[1];
  return isIP(server) && domain ? { server, name: `kubernetes.default.${domain}` } : undefined;
}

/** Makes the test of each path. The host path is tested from `source` unless that is empty, and the others from wherever the routes lead. */
export function createPathTests(source: string, dns: ClusterDns | undefined): PathTests {
  const sizes = new PacketSizes();
  let sizesReadAtMs = performance.now();
  const fromSource = ({ address, port }: MeshPlanTarget): PacketRoute => ({
    address,
    port,
    source: isIP(address) === isIP(source) ? source : undefined,
  });

  /** A full-size packet that is lost counts only if a small one gets through. */
  async function testFullSize(route: PacketRoute): Promise<TestOutcome> {
    let size: number | undefined;
    const outcome = await testUdp(route, (from) => {
      size = sizes.payloadFrom(from);
      return size;
    });
    if (outcome === "failed" || performance.now() - sizesReadAtMs > READ_MTU_EVERY_MS) {
      sizes.forget();
      sizesReadAtMs = performance.now();
    }
    if (!size) return "not measured";
    if (outcome !== "failed") return outcome;
    return typeof (await testUdp(route, () => 0)) === "number" ? "failed" : "not measured";
  }
  const lookUp = async ({ address, port }: MeshPlanTarget): Promise<TestOutcome> =>
    dns ? testDns({ address: address || dns.server, port }, dns.name) : "not measured";

  return {
    host: (target) => testTcp(fromSource(target), "passed"),
    pod: (target) => testTcp(target, "passed"),
    "host-mtu": (target) => testFullSize(fromSource(target)),
    "pod-mtu": testFullSize,
    service: (target) => testTcp(target, "failed"),
    "api-server": (target) => testTcp(target, "failed"),
    dns: lookUp,
    "dns-replica": lookUp,
  };
}
