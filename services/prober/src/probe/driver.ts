import type { Secret } from "@picket/service/secret";
import type { BodyMemory } from "../http/body-memory.ts";
import type { Libc } from "../icmp/libc.ts";
import type { TrustStores } from "../tls/trust.ts";
import type { Attempt } from "./attempt.ts";
import type { Failure } from "./failure.ts";
import type { Shares } from "./share.ts";
import type { Slots } from "./slots.ts";
import type { JobThread } from "./threads.ts";

/** The parameters of `/probe` other than the module, or the same from a job. */
export interface Task {
  /** With `xxxxx` for its password, so that it is safe to quote. */
  readonly target: string;
  /** For a driver that logs in with the password. */
  readonly wholeTarget: Secret;
  readonly params: Readonly<Record<string, string>>;
}

/**
 * Probes one target with one module's settings. Resolves on success, and rejects with a Failure otherwise. It sets
 * its protocol's series on the attempt; the engine owns the deadline, the clean-up and the shared series.
 */
export type Driver = (attempt: Attempt, task: Task) => Promise<void>;

/** What the drivers of every module share, across reloads. */
export interface Shared {
  readonly env: NodeJS.ProcessEnv;
  readonly trust: TrustStores;
  readonly shares: Shares;
  readonly matchers: { readonly quick: JobThread; readonly slow: JobThread };
  readonly bodyMemory: BodyMemory;
  /** Held while a Brotli decoder may have a window of up to 16 MiB, or while a likely bomb is decoded. */
  readonly largeDecoders: Slots;
  /** Loads the native bindings on first use. */
  libc(): Promise<Libc | Failure>;
}
