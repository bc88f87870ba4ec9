import { DEFAULT_SETTINGS, settingsOf } from "../node-check.ts";

/** A polled node check's look at `host`, with `given` in place of its defaults. */
export function lookOf(check, host, given = {}, sightings = new Map()) {
  const settings = { ...DEFAULT_SETTINGS, checks: { [check.name]: given } };
  const look = check.poll.createLook(host, settingsOf(check, settings), settings, sightings);
  return () => look(new AbortController().signal);
}
