/** About two TLS handshakes' worth of CPU, so that most meet no other. */
const WIDEST_GAP_MS = 8;
/** No job is held back for longer than this after its slot. It is the time between two batches. */
export const SPACED_WITHIN_MS = 500;

/**
 * How long to wait before the next of `waiting` costly probes. Started together, they would wait for each other's CPU
 * and report that as the target's time. Lateness is that of the first and of the last in line.
 */
export function gapMs(waiting: number, firstLateMs: number, lastLateMs: number): number {
  const leftMs = Math.min(SPACED_WITHIN_MS - firstLateMs, (SPACED_WITHIN_MS - lastLateMs) / waiting);
  return Math.max(0, Math.min(WIDEST_GAP_MS, leftMs));
}
