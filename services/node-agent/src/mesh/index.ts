import type { Bus } from "@picket/bus";
import { publishMeshReport, readMeshPlans } from "@picket/bus/mesh";
import type { Agent } from "../agent.ts";
import { isOwnAddress } from "./own-address.ts";
import { createPathTests, readClusterDns } from "./path-tests.ts";
import { MeshTester } from "./tester.ts";

/** Tests the peers that metrics-api gives this node. The node joins the mesh by saying so in its snapshots. */
export async function addMesh({ service, nodeName }: Agent, bus: Bus, address: string): Promise<void> {
  const isOwn = await isOwnAddress(address);
  if (!isOwn)
    service.log.warn({ address }, "this machine does not have the mesh address, so its tests leave from another");
  const tests = createPathTests(isOwn ? address : "", readClusterDns());
  const tester = new MeshTester(tests, (report) => publishMeshReport(bus, nodeName, report), service.log);
  service.run((signal) => readMeshPlans(bus, nodeName, (plan) => tester.setPlan(plan), signal));
  service.run((signal) => tester.run(signal));
}
