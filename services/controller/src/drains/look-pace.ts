import type { DrainChoice } from "./decide.ts";
import type { DrainStanding } from "./view.ts";

const LONGEST_REST_MS = 60_000;
/** A look that found nothing new holds for this share of the time for which nothing has been new. */
const REST_SHARE = 0.1;

interface Look {
  readonly action: DrainChoice["action"];
  readonly standing: DrainStanding;
  readonly sinceMs: number;
  readonly holdsUntilMs: number;
}

/**
 * Spares the API server. A look at a node lists its pods and their Services, and a drain may be blocked for days, so the
 * longer a node has stood still, the less often it is looked at.
 */
export class LookPace {
  #last = new Map<string, Look>();
  #next = new Map<string, Look>();

  /** Forgets the nodes that the last pass did not look at. */
  beginPass(): void {
    this.#last = this.#next;
    this.#next = new Map();
  }

  async look(
    node: string,
    { action }: DrainChoice,
    nowMs: number,
    lookNow: () => Promise<DrainStanding | undefined>,
  ): Promise<DrainStanding | undefined> {
    const last = this.#last.get(node);
    if (last?.action === action && nowMs < last.holdsUntilMs) {
      this.#next.set(node, last);
      return last.standing;
    }
    const standing = await lookNow();
    if (action !== "wait" && (standing?.state === "blocked" || standing?.state === "drained")) {
      const sinceMs = last?.standing.detail === standing.detail ? last.sinceMs : nowMs;
      const restEndMs = nowMs + Math.min(REST_SHARE * (nowMs - sinceMs), LONGEST_REST_MS);
      this.#next.set(node, {
        action,
        standing,
        sinceMs,
        holdsUntilMs: Math.min(restEndMs, standing.untilMs ?? restEndMs),
      });
    }
    return standing;
  }
}
