import type { Service } from "@picket/service";
import type { Board } from "./board.ts";
import type { Host } from "./host/host.ts";
import type { Sources } from "./sources.ts";

/** What every kind of check plugs into. */
export interface Detector {
  readonly service: Service;
  readonly host: Host;
  readonly board: Board;
  readonly sources: Sources;
}
