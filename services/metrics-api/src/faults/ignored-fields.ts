import { type Fault, IGNORED_FIELD } from "@picket/bus/faults";
import { httpStatusOf } from "../probes/facts.ts";
import type { Reading, Standing, Target } from "../probes/target.ts";

const wantsLogin = (reading: Reading): boolean =>
  reading.reason === "status" &&
  ([401, 403].includes(httpStatusOf(reading)) || /\b(?:UNAUTHENTICATED|PERMISSION_DENIED)\b/.test(reading.detail));
const wasRedirected = (reading: Reading): boolean =>
  reading.reason === "redirect" || (reading.reason === "status" && Math.floor(httpStatusOf(reading) / 100) === 3);
const failsWith =
  (reasons: RegExp) =>
  ({ reason }: Reading): boolean =>
    reasons.test(reason);

/** Fields that people take for settings of the request to the target, and the failures that come of that. */
const EXPLANATIONS: readonly [field: RegExp, explains: (reading: Reading) => boolean][] = [
  [/^spec\.(?:bearerTokenSecret|basicAuth|authorization|oauth2)$/, wantsLogin],
  [/^spec\.tlsConfig$/, failsWith(/^(?:certificate_|tls_handshake$)/)],
  [/^spec\.followRedirects$/, wasRedirected],
  [/^spec\.enableHttp2$/, failsWith(/^http_version$/)],
  [
    /^spec\.prober\.proxy(?:Url|FromEnvironment)$/,
    failsWith(/^(?:name_not_found|resolver_error|unreachable|timeout_resolve|timeout_connect)$/),
  ],
  [/^spec\.prober\.(?:noProxy|proxyConnectHeader)$/, failsWith(/^proxy$/)],
];

/**
 * A failure that an ignored field explains is an error in the Probe, and says nothing of the target. A target that has
 * passed as it is written does not need the field, so its failure is its own.
 */
export function explainByIgnoredField(
  { history }: Target,
  standing: Standing,
  faultsOfProbe: readonly Required<Fault>[],
): Standing {
  const { state, reading } = standing;
  if (state !== "failing" || !reading || history.hasPassed) return standing;
  const cause = faultsOfProbe.find(
    ({ reason, field }) =>
      reason === IGNORED_FIELD && EXPLANATIONS.some(([fields, explains]) => fields.test(field) && explains(reading)),
  );
  if (!cause) return standing;
  return { state: "error", reason: IGNORED_FIELD, detail: `${standing.detail}; ${cause.detail}`, reading };
}
