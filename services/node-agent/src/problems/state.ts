import { hash } from "node:crypto";
import { readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import type { ProblemCondition, ProblemEvent } from "@picket/bus/problems";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import type { DiskQueue } from "../host/disk-queue.ts";
import { isMissing } from "../host/errors.ts";
import { replaceFile } from "../host/replace-file.ts";
import type { MonitorState } from "./logs/monitor.ts";
import type { EventReport } from "./registry.ts";

const VERSION = 1;

/** One file holds it all, so a log's position is never saved without the events that were found before it. */
export interface SavedState {
  readonly bootId: string;
  readonly conditions: readonly ProblemCondition[];
  readonly monitors: Readonly<Record<string, MonitorState>>;
  /** These are by the node check's name. An older agent saved none. */
  readonly sightings?: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly unsent: readonly ProblemEvent[];
  readonly folded: readonly EventReport[];
}

/** This is the part of the state that the log monitors and the node checks keep. */
export type RuleStates = Pick<SavedState, "monitors" | "sightings">;

/** Reads and writes `problems.json`. The agent is there to report a failing disk, so no failure here stops it. */
export class StateFile {
  /** The last write failed. */
  failing = false;
  readonly #path: string;
  readonly #diskQueue: DiskQueue;
  readonly #log: Logger;
  #savedDigest = "";

  constructor(dataDir: string, diskQueue: DiskQueue, log: Logger) {
    this.#path = join(dataDir, "problems.json");
    this.#diskQueue = diskQueue;
    this.#log = log;
  }

  async load(): Promise<SavedState | undefined> {
    const path = this.#path;
    try {
      const { version, sha256, state } = JSON.parse(await this.#diskQueue.run(path, () => readFile(path, "utf8")));
      if (version !== VERSION) throw new Error(`it has version ${version}, and this Picket reads ${VERSION}`);
      if (sha256 !== hash("sha256", JSON.stringify(state))) throw new Error("its checksum is wrong");
      return state;
    } catch (error) {
      if (isMissing(error)) return undefined;
      const keptAs = `${path}.unreadable`;
      this.#log.warn({ path, keptAs, error: describeError(error) }, "cannot use the saved state; starting without it");
      await this.#diskQueue.run(path, () => rename(path, keptAs)).catch(() => {});
      return undefined;
    }
  }

  /** Does nothing if the state has not changed. Never rejects, and must not be called again before it has ended. */
  async save(state: SavedState): Promise<void> {
    const json = JSON.stringify(state);
    const path = this.#path;
    const sha256 = hash("sha256", json);
    if (sha256 === this.#savedDigest) return;
    try {
      await this.#diskQueue.run(path, () =>
        replaceFile(path, `{"version":${VERSION},"sha256":"${sha256}","state":${json}}\n`),
      );
      this.#savedDigest = sha256;
      this.failing = false;
    } catch (error) {
      if (!this.failing) this.#log.warn({ path, error: describeError(error) }, "cannot save the state");
      this.failing = true;
    }
  }
}
