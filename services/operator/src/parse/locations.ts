import type { RefuseProbe } from "../notes.ts";

export const LOCATIONS_ANNOTATION = "picket.dev/locations";
export const QUORUM_ANNOTATION = "picket.dev/quorum";
const MAX_LOCATIONS = 32;
const LOCATION = /^[^\s/]{1,253}(?:\/\S{1,253})?$/;

/** Where a Probe asks to be run from. */
export interface ProbeLocations {
  /** Each is as it was written: `LOCATION`, `CLUSTER` or `CLUSTER/LOCATION`. */
  readonly locations: readonly string[];
  /** How many must fail for a target to be down. */
  readonly quorum: number;
}

/** Returns undefined for a Probe with no list of locations. */
export function readLocations(
  annotations: Readonly<Record<string, string>> | undefined,
  refuse: RefuseProbe,
): ProbeLocations | undefined {
  const { [LOCATIONS_ANNOTATION]: list, [QUORUM_ANNOTATION]: writtenQuorum } = annotations ?? {};
  const refuseIn = (annotation: string, message: string): undefined =>
    void refuse(["metadata", "annotations", annotation], message);
  if (list === undefined) {
    return writtenQuorum === undefined ? undefined : refuseIn(QUORUM_ANNOTATION, `needs "${LOCATIONS_ANNOTATION}"`);
  }
  const locations = [...new Set(list.split(/[,\n]/).flatMap((name) => name.trim() || []))];
  if (locations.length === 0 || !locations.every((name) => LOCATION.test(name))) {
    return refuseIn(LOCATIONS_ANNOTATION, 'must be locations or clusters joined by commas, such as "default,eu/dmz"');
  }
  if (locations.length > MAX_LOCATIONS) {
    return refuseIn(LOCATIONS_ANNOTATION, `lists ${locations.length} locations; the limit is ${MAX_LOCATIONS}`);
  }
  const majority = Math.floor(locations.length / 2) + 1;
  const quorum = writtenQuorum === undefined ? majority : Number(/^\s*\d+\s*$/.exec(writtenQuorum)?.[0]);
  if (quorum >= 1 && quorum <= locations.length) return { locations, quorum };
  return refuseIn(QUORUM_ANNOTATION, `must be a whole number from 1 to ${locations.length}, the number of locations`);
}
