import type { Bus } from "@picket/bus";
import type { Service } from "@picket/service";

/** What the parts of the agent share. */
export interface Agent {
  readonly service: Service;
  /** Undefined when the agent only serves. */
  readonly bus: Bus | undefined;
  readonly nodeName: string;
  /** Precedes every host path. */
  readonly hostRoot: string;
}
