import type { RecordingJson } from "@picket/api";
import type { JSX } from "preact";
import { Time } from "./layout.tsx";

/** Says when history is not being written, or has been cut short. */
export function RecordingNotice({ recording }: { recording: RecordingJson }): JSX.Element {
  const { active, through, keptSince, full } = recording;
  return (
    <>
      {!active && through && (
        <p class="verdict warn">
          History is not being recorded. The recorder last wrote at <Time at={through} />. The time since counts as
          unmeasured, and no incident opens or ends.
        </p>
      )}
      {!active && !through && (
        <p class="verdict none">
          History is not being recorded. Uptime and incidents need <code>picket recorder</code>, which has not run yet.
        </p>
      )}
      {full && (
        <p class="verdict warn">
          The store is full, so Picket is dropping the oldest history.
          {keptSince && (
            <>
              {" "}
              What is kept begins at <Time at={keptSince} />.
            </>
          )}
        </p>
      )}
    </>
  );
}
