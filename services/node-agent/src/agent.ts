import type { Bus } from "@picket/bus";
import type { MeshMembership } from "@picket/bus/problems";
import type { Service } from "@picket/service";
import type { ContainerNames } from "./containers/names.ts";
import type { Host } from "./host/host.ts";
import type { ProblemRegistry } from "./problems/registry.ts";
import type { SourceTracker } from "./problems/sources.ts";

/** The parts of the agent share these. */
export interface Agent {
  readonly service: Service;
  /** It is undefined when the agent has no `--nats`, and only serves HTTP. */
  readonly bus: Bus | undefined;
  readonly nodeName: string;
  /** All parts share one, so that together they never use up the thread pool on disks that hang. */
  readonly host: Host;
  readonly names: ContainerNames;
  /** It is set if the node takes part in the mesh. */
  readonly mesh?: Omit<MeshMembership, "hasLeft">;
}

/** Node checks and monitors also need these, to report what they find. */
export interface ProblemContext extends Agent {
  readonly problems: ProblemRegistry;
  readonly sources: SourceTracker;
}
