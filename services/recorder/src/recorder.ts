import type { Bus, ServerClock } from "@picket/bus";
import type { Logger } from "@picket/service";
import type { ClusterObjects } from "./declared/cluster.ts";
import type { ObjectSource } from "./declared/objects.ts";
import type { Couriers } from "./delivery/couriers.ts";
import type { SentNotices } from "./delivery/dispatcher.ts";
import type { NoticeSettings } from "./delivery/notices.ts";
import type { Delivery } from "./delivery/outbox.ts";
import type { IncidentSettings } from "./incidents/investigator.ts";

export interface RecorderSettings extends IncidentSettings, NoticeSettings {
  readonly retentionMs: number;
  /** The folder that `picket silence` writes to, or empty. */
  readonly silencesFolder: string;
}

/** What the parts of the recorder share, from term to term. */
export interface Recorder {
  readonly bus: Bus;
  readonly clock: ServerClock;
  readonly log: Logger;
  readonly settings: RecorderSettings;
  readonly sources: readonly ObjectSource[];
  /** It is among the sources too. It is undefined without a cluster. */
  readonly cluster: ClusterObjects | undefined;
  readonly couriers: Couriers;
  readonly sent: SentNotices;
  /** Ends the requests to Receivers. A lost connection to NATS does not, or what they took would be sent again. */
  readonly sending: AbortSignal;
  onGivenUp(delivery: Delivery): void;
}
