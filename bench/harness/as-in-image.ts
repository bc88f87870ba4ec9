import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PICKET, type PicketProcess, ROOT, startPicket } from "@picket/testkit";
import { parseAllDocuments } from "yaml";
import { flagsInContainer } from "../../cli/src/node-flags.ts";
import { residentMb } from "./usage.ts";

const MIB = 2 ** 20;

interface Container {
  readonly env?: readonly { name: string; value?: string }[];
  readonly resources: { limits: { memory: string } };
}

function containerOf(service: string): Container {
  const manifest = readFileSync(join(ROOT, `deploy/base/${service}.yaml`), "utf8");
  const objects = parseAllDocuments(manifest).map((document) => document.toJS());
  return objects.find((object) => object.spec?.template).spec.template.spec.containers[0];
}

/** The service's memory limit in the manifests. */
export function limitMibOf(service: string): number {
  const { memory } = containerOf(service).resources.limits;
  return Number.parseInt(memory, 10) * (memory.endsWith("Gi") ? 1024 : 1);
}

/** The most resident memory that a process has had. No cgroup holds it to its limit, so compare this with the limit. */
export function peakMib(pid: number): number {
  return (residentMb(pid, "VmHWM") * 1e6) / MIB;
}

/** Starts a service with the heap and the allocator that it has in a container with this limit. */
export function startAsInImage(args: readonly string[], limitMib?: number): Promise<PicketProcess> {
  const [service = ""] = args;
  const flags = flagsInContainer(service, (limitMib ?? limitMibOf(service)) * MIB);
  const MALLOC_ARENA_MAX = containerOf(service).env?.find(({ name }) => name === "MALLOC_ARENA_MAX")?.value;
  return startPicket(args, { MALLOC_ARENA_MAX }, [...flags, PICKET]);
}
