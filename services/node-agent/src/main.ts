import { Bus, type BusOptions } from "@picket/bus";
import { runService, type ServiceOptions } from "@picket/service";
import type { Agent } from "./agent.ts";
import { addResources } from "./resources/index.ts";

export interface NodeAgentOptions extends ServiceOptions {
  readonly bus: BusOptions | undefined;
  readonly nodeName: string;
  readonly hostRoot: string;
  readonly intervalMs: number;
}

export function runNodeAgent(options: NodeAgentOptions, signal: AbortSignal): Promise<void> {
  return runService("node-agent", options, signal, (service) => {
    const bus = options.bus && Bus.open(options.bus, service);
    service.defer(() => bus?.close());
    const agent: Agent = { service, bus, nodeName: options.nodeName, hostRoot: options.hostRoot };
    addResources(agent, options.intervalMs);
  });
}
