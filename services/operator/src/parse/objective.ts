import type { RefuseProbe } from "../notes.ts";

export const OBJECTIVE_ANNOTATION = "picket.dev/objective";

/** Reads "99.9", "99.9%" or "0.999" as a share from 0 to 1. Returns undefined for a Probe with no objective. */
export function readObjective(
  annotations: Readonly<Record<string, string>> | undefined,
  refuse: RefuseProbe,
): number | undefined {
  const text = annotations?.[OBJECTIVE_ANNOTATION];
  if (text === undefined) return undefined;
  const [, digits, percentSign] = /^\s*(\d*\.?\d+)\s*(%)?\s*$/.exec(text) ?? [];
  const isPercent = percentSign !== undefined || Number(digits) > 1;
  // Dividing by 100 would turn 99.9 into 0.9990000000000001.
  const share = Number(isPercent ? `${digits}e-2` : digits);
  if (share > 0 && share < 1) return share;
  refuse(["metadata", "annotations", OBJECTIVE_ANNOTATION], 'must be a percentage below 100, such as "99.9"');
  return undefined;
}
