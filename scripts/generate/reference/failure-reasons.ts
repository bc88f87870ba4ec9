import { IGNORED_FIELD } from "../../../packages/bus/src/channels/faults.ts";
import { FAILURE_REASONS, type FailureReason } from "../../../services/prober/src/probe/failure.ts";
import { readText, sourceFiles } from "../files.ts";
import { blocks, code, table } from "./markdown.ts";

type Explanation = readonly [means: string, advice: string];

// biome-ignore format: one line for each reason
const FAILURES: Readonly<Record<FailureReason, Explanation>> = {
  name_not_found: ["The target's name has no usable address.", "Check the spelling, and that the Service or the DNS record exists."],
  resolver_error: ["No name server gave an answer.", "Check the cluster's DNS, or the module's `resolver`."],
  denied: ["The address is in a range that the prober may not reach.", "See the prober's `--deny-cidr` and `--allow-cidr`."],
  refused: ["Nothing listens at that address and port.", "Check the port, and that the Service has a ready pod."],
  unreachable: ["There is no route, an ICMP error came back, or a packet is too large for the path.", "Check the network between the prober and the target."],
  connection_closed: ["The target closed or reset the connection too early.", "Look for a crash, a restart or a proxy that drops connections."],
  timeout_resolve: ["Time ran out while the name was being looked up.", "Check the name servers."],
  timeout_connect: ["Time ran out while the prober was connecting.", "Look for a firewall, a NetworkPolicy or a dead node."],
  timeout_tls: ["Time ran out during the TLS handshake.", "Check that the port speaks TLS, and the path's MTU."],
  timeout_processing: ["Time ran out while the prober waited for a response, a line, a WebSocket message, a DNS reply or an echo.", "Look for an overloaded target. If it is always this slow, raise the timeout."],
  timeout_transfer: ["Time ran out while the body was being read or matched.", "Probe a smaller page, or raise the timeout."],
  certificate_expired: ["A certificate in the chain has expired.", "Renew it."],
  certificate_not_yet_valid: ["A certificate in the chain is not valid yet.", "Check the clocks of the issuer and the prober."],
  certificate_untrusted: ["The chain leads to no authority that the module trusts.", "Send the whole chain, or give the module the authority in `tls_config`."],
  certificate_wrong_name: ["The certificate is for other names.", "Probe one of its names, or set `tls_config.server_name`."],
  tls_handshake: ["The handshake failed. The two sides share no version or cipher, the client certificate was refused, a certificate cannot be read, or the target does not speak TLS.", "The detail says which."],
  tls_policy: ["The response broke the module's `fail_if_ssl` or `fail_if_not_ssl`.", "Check the target's scheme and its redirects."],
  protocol_error: ["The answer is malformed, or passes a [limit](limits.md#what-a-target-may-send).", "Check that the module fits the port's protocol."],
  proxy: ["The module's proxy failed or refused the request.", "Check the proxy and its login."],
  oauth2: ["The token endpoint gave no usable token.", "Check the module's `oauth2` settings."],
  redirect: ["There were too many redirects, or one could not be followed or left `allowedHosts`.", "Probe the final URL, or allow its host."],
  status: ["The HTTP status is not one that the module accepts, or the gRPC call returned an error.", "Read the start of the response in `picket why`."],
  header: ["A response header broke a rule of the module.", "The detail names the header."],
  body: ["The body broke a rule of the module, or could not be decoded.", "Read the start of the response in `picket why`."],
  body_too_large: ["The body or a message passes a [limit](limits.md#what-a-target-may-send).", "Probe a smaller page, or raise `body_size_limit`."],
  http_version: ["The HTTP version is not in the module's `valid_http_versions`.", "Check what the target and its proxies speak."],
  expect: ["A `tcp`, `unix` or `websocket` target did not send what the module expects.", "Compare the detail with the module's `query_response`."],
  dns_rcode: ["The DNS reply's code is not in the module's `valid_rcodes`.", "Check the query's name and the server's zone."],
  dns_records: ["The DNS reply's records broke a rule of the module.", "The detail names the section."],
  not_serving: ["The gRPC health service reports a status other than `SERVING`.", "Ask the service why."],
  permission: ["The prober may not ping, or may not open that socket.", "For a ping, run `picket doctor icmp` in the prober's pod."],
  invalid_target: ["The target has the wrong form for its module, or is not in `allowedHosts`.", "Correct the target, or allow its host."],
  invalid_module: ["A setting or a file of the module cannot be used.", "Run `picket check` on the module."],
};

// biome-ignore format: one line for each reason
const ERRORS: Readonly<Record<string, Explanation>> = {
  missing_target: ["The target is empty.", "Check the Probe's targets and its relabeling."],
  hostname_conflict: ["The parameter `hostname` differs from the `Host` header of the module.", "Remove one of the two."],
  unknown_module: ["No module has that name.", "Correct the name, or add the module."],
  module_not_granted: ["The central module holds a credential, and the Probe's namespace may not use it.", "Grant it with `--module-grant`, or use a ProbeModule."],
  limit: ["The target passes a limit that its Probe sets, such as `sampleLimit`, or `metricRelabelings` give an invalid series.", "The detail says which."],
  [IGNORED_FIELD]: ["The target fails, and its Probe has a field that Picket ignores and that explains the failure.", "Move that setting to a module."],
};

// biome-ignore format: one line for each reason
const NOT_MEASURED: Readonly<Record<string, Explanation>> = {
  no_result: ["No prober of the target's location has reported on it.", "Check that a prober runs in that location."],
  expired: ["The next run was due before a prober was free.", "Add probers, or lengthen the intervals."],
  stalled: ["The prober was too short of CPU to trust its own timing.", "Give the prober more CPU."],
  local_resources: ["The prober ran out of files, ports or memory, or passed a [limit](limits.md#what-a-prober-does-at-once).", "The detail says which."],
  module_unavailable: ["The prober has not received the ProbeModule, or cannot open it yet.", "If it lasts, check the operator."],
  cancelled: ["The probe was cut short, as when the prober stops.", "Nothing. The next run replaces it."],
  internal_error: ["The prober met a bug.", "Report it, with the prober's log."],
  bus: ["The bus is at fault.", "Run `picket doctor bus`."],
  disconnected: ["metrics-api cannot reach its NATS, or the edge that probes the target.", "Check NATS, or the edge's connection to the hub."],
  not_accepted: ["The edge does not run the hub's checks.", "Give the edge `--accept-hub-checks`."],
};

export function failureReasonsPage(): string {
  requireExplained();
  const tableOf = (explanations: Readonly<Record<string, Explanation>>): string =>
    table(
      ["Reason", "Means", "What to do"],
      Object.entries(explanations).map(([reason, explanation]) => [code(reason), ...explanation]),
    );
  return blocks(
    "# Failure reasons",
    "A target that does not pass has a reason, and one sentence of detail. `picket status`, `picket why`, the web page and the JSON API\n" +
      "show both.",
    "## The target is failing",
    "The reason is also the label `reason` of the series `probe_failure_info`. A reason is never renamed, so you can alert on it.\n" +
      "A probe that fails in several ways has the first reason that it met.",
    tableOf(FAILURES),
    "## The target is in error",
    "A target is in the state `error` when it cannot be probed as it is written. It then has `up 0` and no `probe_*` series, so that\n" +
      "nobody takes it for an outage. Only `ignored_field` keeps the series of a failing target.",
    "In scheduled probes, `invalid_target`, `invalid_module` and a ping without `permission` are errors too. A Probe or a file that\n" +
      "cannot be read is listed as an error with the reason of its [fault](../api.md#faults).",
    tableOf(ERRORS),
    "## The target was not measured",
    "These reasons are about Picket, and say nothing of the target. Such a run counts neither as a success nor as a failure.\n" +
      "A target with no result for three intervals is `stale`, and shows one of them.",
    tableOf(NOT_MEASURED),
  );
}

/** Throws if the code gives a target a reason that has no row here, or if a row's reason is gone. */
function requireExplained(): void {
  const explained = Object.keys({ ...FAILURES, ...ERRORS, ...NOT_MEASURED });
  // The reasons in the prober's folder `kubelet` are those of HealthChecks.
  const givers = /^services\/(prober\/src\/(?!kubelet)|metrics-api\/src\/probes\/)/;
  const source = sourceFiles()
    .filter((file) => givers.test(file))
    .map(readText)
    .join("\n");
  const given = [...source.matchAll(/(?:reason: |new Failure\(\s*)"([a-z_\d]+)"/g)].map(([, reason = ""]) => reason);
  const unexplained = [...FAILURE_REASONS, ...given].filter((reason) => !explained.includes(reason));
  const gone = explained.filter((reason) => reason !== IGNORED_FIELD && !source.includes(`"${reason}"`));
  const wrong = [...new Set([...unexplained, ...gone])];
  if (wrong.length > 0)
    throw new Error(`Add or remove ${wrong.join(", ")} in scripts/generate/reference/failure-reasons.ts.`);
}
