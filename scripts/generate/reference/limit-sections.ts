import { formatCount, formatSize, formatSpan, numberIn } from "./constants.ts";

interface LimitSection {
  readonly title: string;
  readonly intro?: string;
  /** Each has what is limited and the limit. In some sections it also has what happens past the limit. */
  readonly rows: readonly (readonly string[])[];
}

/** A constant's place is `WORKSPACE/FILE NAME`, where the file is under the workspace's `src` and has no ending. */
function read(place: string): number {
  const [, workspace, file, name = ""] = /^(\w+\/[\w-]+)\/(\S+) (\S+)$/.exec(place) ?? [];
  return numberIn(`${workspace}/src/${file}.ts`, name);
}

const count = (place: string): string => formatCount(read(place));
const size = (place: string): string => formatSize(read(place));
const span = (place: string): string => formatSpan(read(place));
const seconds = (place: string): string => formatSpan(read(place) * 1000);

export function limitSections(): LimitSection[] {
  return [
    probes(),
    teams(),
    modules(),
    files(),
    oneProbe(),
    prober(),
    healthChecks(),
    history(),
    notifications(),
    nodes(),
    serving(),
    platform(),
  ];
}

// biome-ignore format: one line for each limit
const probes = (): LimitSection => ({
  title: "Probes",
  intro:
    "A Probe that passes one of these limits is refused, and `picket check` reports it. A scrape job, a ScrapeConfig, a Service and\n" +
    "a ServiceMonitor's endpoint each count as one Probe. If only the targets of one Ingress or HTTPRoute pass a limit for one\n" +
    "target, the Probe's other targets still run.",
  rows: [
    ["Targets of a Probe, counting each location", count("packages/kinds/probe MAX_TARGETS")],
    ["Probes a second, over all targets of a Probe", count("services/operator/plan/limits MAX_RUNS_PER_SECOND")],
    ["Shortest interval", span("packages/bus/channels/checks MIN_INTERVAL_MS")],
    ["Longest interval", span("packages/bus/catalog MAX_INTERVAL_MS")],
    ["Locations of a Probe", count("services/operator/parse/locations MAX_LOCATIONS")],
    ["Namespaces in `matchNames`", count("packages/kinds/probe MAX_NAMESPACES")],
    ["Labels of all targets of a Probe, before or after `metricRelabelings`", size("services/operator/plan/limits MAX_LABEL_BYTES")],
    ["All targets of a Probe, each with its labels, parameters and `metricRelabelings`", size("services/operator/plan/limits MAX_STORED_BYTES")],
    ["One target, with its labels, parameters and `metricRelabelings`", size("packages/bus/channels/checks MAX_CHECK_BYTES")],
    ["CPU time to relabel the targets of a Probe", span("services/operator/plan/planning MAX_CPU_MS")],
    ["Relabeling rules in one list", count("packages/relabel/rule MAX_RULES")],
    ["Characters in all patterns of one list. `a{100}` counts as 100, and each group adds a sixteenth", count("packages/relabel/rule MAX_PATTERN_SIZE")],
    ["Characters that one list of rules writes for one target", count("packages/relabel/budget MAX_WRITTEN_CHARACTERS")],
    ["Matching for one target: the sum of each text's length times its pattern's size", count("packages/relabel/budget MAX_STEPS")],
    ["Labels of a series after `metricRelabelings`", `Twice their size before, plus ${size("packages/relabel/series MAX_ADDED_BYTES")}`],
    ["Hosts times paths of one Ingress or HTTPRoute", count("packages/kinds/probe MAX_TARGETS")],
    ["`hostnames`, `parentRefs` or `listeners` of one HTTPRoute or Gateway", count("services/operator/routes/gateway-api MAX_ITEMS")],
  ],
});

// biome-ignore format: one line for each limit
const teams = (): LimitSection => ({
  title: "Teams",
  intro:
    "These count all Probes of a team's namespace together. Change them with the operator's `--namespace-limit`.\n" +
    "A Probe that would pass one keeps its last good version, and starts when there is room.",
  rows: [
    ["`targets`, counting each location", count("services/operator/namespace-usage DEFAULT_NAMESPACE_LIMITS.targets")],
    ["`probes-per-second`", count("services/operator/namespace-usage DEFAULT_NAMESPACE_LIMITS.probes-per-second")],
    ["`label-bytes`: the labels of all targets", size("services/operator/namespace-usage DEFAULT_NAMESPACE_LIMITS.label-bytes")],
    ["`stored-bytes`: all targets, each with its labels, parameters and `metricRelabelings`", size("services/operator/namespace-usage DEFAULT_NAMESPACE_LIMITS.stored-bytes")],
  ],
});

// biome-ignore format: one line for each limit
const modules = (): LimitSection => ({
  title: "Modules",
  intro: "A module that passes one of these limits is refused.",
  rows: [
    ["Spec of a ProbeModule", size("services/prober/team/rules MAX_SPEC_BYTES")],
    ["Spec of a ProbeModule, with the values of its Secrets", size("services/operator/modules/team-modules MAX_MODULE_BYTES")],
    ["Secrets of a ProbeModule", count("services/prober/team/decode MAX_SECRETS")],
    ["Characters in all patterns of a ProbeModule. `a{100}` counts as 100", count("services/prober/team/rules MAX_PATTERN_SIZE")],
    ["ProbeModules in a namespace", count("services/operator/modules/team-modules MAX_MODULES_PER_NAMESPACE")],
    ["All ProbeModules of a namespace, with the values of their Secrets", size("services/operator/modules/team-modules MAX_BYTES_PER_NAMESPACE")],
    ["`allowedHosts` of a module", count("services/prober/modules/schema MAX_ALLOWED_HOSTS")],
    ["Steps of a journey", count("services/prober/journey/schema MAX_STEPS")],
    ["`icmp.packets`", count("services/prober/icmp/driver MAX_PACKETS")],
  ],
});

// biome-ignore format: one line for each limit
const files = (): LimitSection => ({
  title: "Files",
  intro: "Picket refuses a YAML or JSON file that passes one of these limits. A List is one document.",
  rows: [
    ["Size of a file", size("packages/documents/text MAX_FILE_BYTES")],
    ["Documents in a file", count("packages/documents/parts MAX_PARTS")],
    ["Values in a file, with its aliases and merges written out", count("packages/documents/size MAX_VALUES")],
    ["Characters in a file, with its aliases and merges written out", count("packages/documents/size MAX_CHARACTERS")],
    ["Keys and items of a document, counted by their `:`, `- `, `,`, `[` and `{`", count("packages/documents/syntax MAX_MARKS")],
    ["Items of one list or mapping", count("packages/documents/tree MAX_ITEMS")],
    ["Lines of a document", count("packages/documents/syntax MAX_LINES")],
    ["Levels of nesting", count("packages/documents/syntax MAX_DEPTH")],
  ],
});

// biome-ignore format: one line for each limit
const oneProbe = (): LimitSection => ({
  title: "What a target may send",
  intro: "The last column names the [failure reason](failure-reasons.md). A body that no rule matches is only counted, and has no limit.",
  rows: [
    ["Response headers", `${size("services/prober/http/message MAX_HEAD_BYTES")}, and ${count("services/prober/http/message MAX_HEADER_LINES")} lines`, "`protocol_error`"],
    ["A body to match, after decoding", `${size("services/prober/http/body DEFAULT_BUFFERED_BYTES")}. \`body_size_limit\` raises it, up to ${size("services/prober/http/body MAX_BUFFERED_BYTES")}`, "`body_too_large`"],
    ["Keys and values of a JSON body, for CEL", count("services/prober/http/body-json MAX_JSON_ITEMS"), "`body_too_large`"],
    ["Levels of a JSON body, for CEL", count("services/prober/http/body-json MAX_DEPTH"), "`body`"],
    ["Characters of a value that a journey saves", count("services/prober/journey/step MAX_VALUE_LENGTH"), "The step fails"],
    ["Redirects", count("services/prober/http/redirects MAX_REDIRECTS"), "`redirect`"],
    ["Bits of an RSA key in a certificate", count("services/prober/tls/chain MAX_RSA_BITS"), "`tls_handshake`"],
    ["ASN.1 elements in a certificate, or in one of its extensions", count("services/prober/tls/der MAX_ELEMENTS"), "`tls_handshake`"],
    ["Issuers tried for one chain", count("services/prober/tls/verify MAX_ISSUERS_TRIED"), "`certificate_untrusted`"],
    ["A chain's names times its name constraints", count("services/prober/tls/name-constraints MAX_COMPARISONS"), "`certificate_untrusted`"],
    ["A line from a `tcp` or `unix` target", size("services/prober/net/reader MAX_LINE_BYTES"), "`protocol_error`"],
    ["A WebSocket message", size("services/prober/websocket/driver RECEIVER_OPTIONS.maxPayload"), "`body_too_large`"],
    ["Fragments of a WebSocket message", count("services/prober/websocket/driver RECEIVER_OPTIONS.maxFragments"), "`protocol_error`"],
    ["All WebSocket frames up to the end of a message, with pings", size("services/prober/websocket/driver MAX_BYTES_PER_WAIT"), "`protocol_error`"],
    ["A gRPC reply", size("services/prober/grpc/health MAX_REPLY_BYTES"), "`body_too_large`"],
    ["The reply of an OAuth2 token endpoint", size("services/prober/http/token-endpoint MAX_REPLY_BYTES"), "`oauth2`"],
    ["Addresses of a name, with `all_addresses`", count("services/prober/probe/measure MAX_ADDRESSES"), "The rest are not probed"],
    ["Characters kept of a response that failed", count("services/prober/excerpt/index EXCERPT_LENGTH"), "The rest is cut"],
  ],
});

// biome-ignore format: one line for each limit
const prober = (): LimitSection => ({
  title: "What a prober does at once",
  rows: [
    ["Memory for all bodies that wait to be matched. One body may run over", size("services/prober/http/body-memory SHARED_BYTES"), "Bodies wait. Picket drops the largest bodies of targets that did not finish last time, or that are new and declare no length. Such a probe is not measured if it finishes"],
    [`Further memory for bodies up to ${size("services/prober/http/body-memory SMALL_BODY_BYTES")}`, size("services/prober/http/body-memory RESERVED_BYTES"), "The same"],
    [`Large compressed bodies being decoded, such as Brotli over ${size("services/prober/http/body-decoder SHORT_BROTLI_BYTES")}`, count("services/prober/probe/shared-resources LARGE_DECODERS"), "The others wait, the smallest first"],
    [`Matching a body of up to ${size("services/prober/http/body-matcher QUICK_BYTES")}`, `${count("services/prober/probe/shared-resources QUICK_HEAP_MIB")} MiB of heap, and ${span("services/prober/http/body-matcher QUICK_MS")} while others wait`, "The probe is not measured. The target then counts as slow"],
    ["Matching a larger body, or that of a slow target", `${count("services/prober/probe/shared-resources SLOW_HEAP_MIB")} MiB of heap`, "`body_too_large`. It is `timeout_transfer` if matching took half of the probe's time"],
    ["Probes that wait for a turn to read a long answer", count("services/prober/probe/read-queue MAX_WAITING"), "The last in line is not measured"],
  ],
});

// biome-ignore format: one line for each limit
const healthChecks = (): LimitSection => ({
  title: "HealthChecks",
  rows: [
    ["Characters in the name", count("packages/kinds/health-check MAX_NAME_LENGTH"), "It is refused"],
    ["One handler, such as an `httpGet`", size("packages/kinds/health-check MAX_HANDLER_BYTES"), "It is refused"],
    ["A period or a timeout", seconds("packages/kinds/container-probe MAX_SECONDS"), "It is refused"],
    ["Commands that one HealthCheck runs at once", count("services/controller/health-checks/runner COMMANDS_AT_ONCE"), "The others wait"],
    ["Network probes of a namespace", `${count("services/controller/health-checks/network NAMESPACE_LIMITS.runsPerSecond")} runs a second, and ${size("services/controller/health-checks/network NAMESPACE_LIMITS.bytes")}`, "The error `NamespaceLimit`, until there is room"],
  ],
});

// biome-ignore format: one line for each limit
const history = (): LimitSection => ({
  title: "History",
  intro: "[Streams](#streams) has the room that each kind of history gets.",
  rows: [
    ["`--since`, and `since` in the JSON API", span("packages/history/timeline MAX_RETENTION_MS"), "It is refused"],
    ["Changes of state in a target's timeline", count("packages/history/timeline MAX_POINTS"), `The older ones become summaries: by hour for ${span("packages/history/timeline HOURS_KEPT_MS")}, then by day`],
    ["Changes of a target that keep their reason", count("packages/history/changes MAX_CHANGES"), "The oldest go"],
    ["Incidents that a target remembers", count("services/recorder/history/recorded-target MAX_EPISODES"), "The oldest go"],
    ["Runs in a target's plot of latency", count("services/metrics-api/probes/history RUNS_KEPT"), "The oldest go"],
    ["Targets that an incident lists", count("services/recorder/incidents/incident MAX_LISTED_TARGETS"), "The rest are only counted"],
    ["Facts in an incident's evidence", count("services/recorder/incidents/incident MAX_FACTS"), "The rest are left out"],
  ],
});

// biome-ignore format: one line for each limit
const notifications = (): LimitSection => ({
  title: "Notifications",
  rows: [
    ["Alerts that one Receiver is told of at a time. It hears of the rest as others end", count("services/recorder/delivery/outbox MAX_PER_RECEIVER")],
    ["Time for a Receiver to answer", span("services/recorder/delivery/guarded-client TIMEOUT_MS")],
    ["Longest `Retry-After` that Picket obeys", span("services/recorder/delivery/courier LONGEST_RETRY_AFTER_MS")],
    ["How long Picket tries to send an alert that has ended", span("services/recorder/delivery/outbox GIVE_UP_AFTER_MS")],
  ],
});

// biome-ignore format: one line for each limit
const nodes = (): LimitSection => ({
  title: "Nodes",
  rows: [
    ["Cgroups on a node", `${count("services/node-agent/resources/tree MAX_CGROUPS")}, to a depth of ${count("services/node-agent/resources/tree MAX_DEPTH")}`, "The rest are left out, and `picket_sweep_truncated` is 1"],
    ["Files that an agent keeps open", `${count("services/node-agent/resources/files MAX_KEPT_DESCRIPTORS")}, or half of the process's limit`, "It opens the rest for each read, which is slower"],
    ["Ended cgroups that an agent keeps for their OOM kills", count("services/node-agent/resources/oom-kills MAX_ENDED"), "The oldest go. Their pods keep the count"],
    ["Interfaces of one network", count("services/node-agent/resources/parse MAX_INTERFACES"), "The rest are left out"],
    ["One sweep", size("packages/bus/channels/stats MAX_SWEEP_BYTES"), "It is dropped, and counted in `picket_bus_dropped_messages_total`"],
    ["Nodes in one metrics-api", count("services/metrics-api/resources/node-histories MAX_NODES"), "The sweeps of further nodes are dropped, and counted there too"],
    ["Events that an agent keeps while the bus is away", count("services/node-agent/problems/spool MAX_SPOOLED_EVENTS"), "Events are dropped, and counted in `picket_problem_events_dropped_total`"],
    ["A line of a log", size("services/node-agent/problems/logs/lines MAX_LINE_BYTES"), "It is cut"],
    ["A problem's message", size("services/node-agent/problems/observation MAX_MESSAGE_BYTES"), "It is cut"],
    ["A log monitor's `bufferSize`", count("services/node-agent/problems/config/log-monitor MAX_BUFFER_SIZE"), "The limit is used"],
    ["An interval or a timeout of a plugin monitor", span("services/node-agent/problems/config/setting-types LONGEST_MS"), "The limit is used"],
    ["Kubelets that one metrics-api asks at once", count("services/metrics-api/resources/kubelets/poller MAX_REQUESTS"), "The others wait"],
    ["A kubelet's answer", `${size("services/metrics-api/resources/kubelets/client MAX_ANSWER_BYTES")}, within ${span("services/metrics-api/resources/kubelets/client TIMEOUT_MS")}`, "The request fails"],
  ],
});

// biome-ignore format: one line for each limit
const serving = (): LimitSection => ({
  title: "Requests",
  intro: "Each replica has these limits of its own.",
  rows: [
    ["Large answers that one port sends at once", count("packages/service/answer-limiter LIMITS.streams"), "Further requests wait"],
    ["Requests that wait for that", `${count("packages/service/answer-limiter LIMITS.waiting")}, for ${span("packages/service/answer-limiter LIMITS.patienceMs")}`, "Status 503"],
    ["Targets in an answer of `/api/v1/uptime` with `step`", count("services/metrics-api/history/uptime MAX_WITH_BARS"), "Status 400"],
    ["Events in an answer of `/api/v1/problems`", `${count("services/metrics-api/problems/recent-events MAX_EVENTS")}, each for ${span("services/metrics-api/problems/recent-events KEPT_MS")}`, "The oldest are left out"],
    ["Requests to the Kubernetes APIs at once", count("services/metrics-api/kubernetes/handler MAX_IN_FLIGHT"), "Status 429"],
    ["The URL of such a request", size("services/metrics-api/kubernetes/handler MAX_URL_LENGTH"), "It is refused"],
    ["Watches of `status.picket.dev`", `${count("services/metrics-api/kubernetes/results/watches MAX_WATCHES")}, and ${count("services/metrics-api/kubernetes/results/watches MAX_WATCHES_OF_USER")} for one user`, "The watch is refused"],
    ["Objects in one watch", count("services/metrics-api/kubernetes/results/snapshot MAX_WATCHED"), "The watch is refused"],
    ["Length of one watch", seconds("services/metrics-api/kubernetes/results/watches LONGEST_SECONDS"), "It ends, and the client starts another"],
    ["Prometheus's reply to a query of an adapter rule", size("services/metrics-api/kubernetes/adapter/prometheus MAX_REPLY_BYTES"), "The query fails"],
    ["Samples in one remote write request", count("services/metrics-api/remote-write/rounds SAMPLES_PER_REQUEST"), "The rest go in further requests"],
    ["Remote write requests at once", count("services/metrics-api/remote-write/delivery PARALLEL_REQUESTS"), "The others wait"],
  ],
});

// biome-ignore format: one line for each limit
const platform = (): LimitSection => ({
  title: "Picket itself",
  rows: [
    ["Edges of a hub", count("services/bootstrap/edges MAX_EDGES")],
    ["Faults that one service reports. Past this, namespaces take turns, and the fault `too_many_faults` counts the rest", count("packages/bus/channels/faults MAX_FAULTS")],
    ["Faults for one object", count("packages/bus/channels/faults MAX_FAULTS_PER_OBJECT")],
    ["Characters in a fault's detail", count("packages/bus/channels/faults MAX_DETAIL_LENGTH")],
  ],
});
