import { Bus, type BusOptions } from "@picket/bus";
import { runService, type Service, type ServiceOptions } from "@picket/service";
import type { Agent } from "./agent.ts";
import { CertificateKeeper } from "./certificate/keeper.ts";
import type { IdentitySource } from "./certificate/request.ts";
import { ContainerNames } from "./containers/names.ts";
import { Host } from "./host/host.ts";
import { type ExtraPort, servePorts } from "./ports.ts";
import { addProblems, type ProblemOptions } from "./problems/index.ts";
import { addResources } from "./resources/index.ts";

export interface NodeAgentOptions extends ServiceOptions, ProblemOptions {
  readonly bus: BusOptions | undefined;
  /** Where to get a certificate for this node, in place of one that `bus` would give. */
  readonly identity?: IdentitySource;
  readonly nodeName: string;
  readonly hostRoot: string;
  readonly intervalMs: number;
  readonly mesh?: Agent["mesh"];
  readonly extraPorts?: readonly ExtraPort[];
}

export function runNodeAgent(options: NodeAgentOptions, signal: AbortSignal): Promise<void> {
  return runService("node-agent", options, signal, async (service) => {
    const host = new Host(options.hostRoot);
    const bus = options.bus && Bus.open(withNodeCertificate(options.bus, options, service, host, signal), service);
    service.defer(() => host.diskQueue.abandonOnExit());
    const { nodeName, mesh } = options;
    const agent: Agent = { service, bus, nodeName, host, names: new ContainerNames(host), mesh };
    await addProblems(agent, options, await addResources(agent, options.intervalMs));
    if (bus && mesh) await (await import("./mesh/index.ts")).addMesh(agent, bus, mesh.address);
    servePorts(service, options.listen, options.extraPorts ?? []);
  });
}

function withNodeCertificate(
  bus: BusOptions,
  { identity: source, nodeName: node, dataDir }: NodeAgentOptions,
  service: Service,
  { diskQueue }: Host,
  signal: AbortSignal,
): BusOptions {
  if (!source) return bus;
  const keeper = new CertificateKeeper({ source, node, dataDir, diskQueue, log: service.log, given: bus.secrets });
  service.run((running) => keeper.run(running));
  service.notReadyWhile(() => keeper.missing);
  return { ...bus, secrets: () => keeper.secrets(signal) };
}
