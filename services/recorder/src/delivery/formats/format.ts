import type { Notice } from "../../alerts/alert.ts";

export interface FormatContext {
  /** The Receiver's `NAMESPACE/NAME`. */
  readonly receiver: string;
  readonly pageUrl: string;
  readonly routingKey: string;
  readonly nowMs: number;
}

/** What one kind of Receiver expects. */
export interface ReceiverFormat {
  /** The least time between two requests. */
  readonly spacingMs: number;
  /** For a kind that forgets what it is not told again: how often it gets all that fires, in one request. */
  readonly repeatEveryMs?: number;
  /** Completes the URL that the Receiver gives. */
  urlOf?(given: URL): URL;
  /** It gets several notices only if it has `repeatEveryMs`. */
  bodyOf(notices: readonly [Notice, ...Notice[]], context: FormatContext): unknown;
}
