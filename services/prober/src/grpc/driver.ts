import { fields } from "@picket/documents";
import { defineSeries, toSeconds } from "@picket/exposition";
import { formatAddress } from "@picket/service/address";
import type * as z from "zod";
import type { Header } from "../http/message.ts";
import { parseTarget } from "../http/url.ts";
import { addressChoice, flag, IPV4_FIRST, optionalText, tlsConfig } from "../modules/common-schema.ts";
import { headerLists } from "../modules/header-schema.ts";
import { connectTcp } from "../net/connect.ts";
import { parsePort, splitHostPort } from "../net/host-port.ts";
import { resolveTarget } from "../net/target-address.ts";
import { defineDriver, type ProbeFunction, type SharedResources } from "../probe/driver.ts";
import { seriesBy } from "../probe/series.ts";
import { reportCertificate, type TlsSession } from "../tls/series.ts";
import type * as Health from "./health.ts";

const PHASES = seriesBy("probe_grpc_duration_seconds", "Time in each phase of the call.", "phase", [
  "resolve",
  "check",
]);
const SSL = defineSeries("probe_grpc_ssl", "Whether the call was answered over TLS.");
const CODE = defineSeries("probe_grpc_status_code", "The gRPC status code of the call.");

const schema = fields.object({
  ...addressChoice,
  service: optionalText,
  tls: flag,
  tls_config: tlsConfig.optional(),
  metadata: headerLists,
});

export const grpcDriver = defineDriver({
  name: "grpc",
  schema,
  urls: {
    schemes: {
      grpc: { name: "grpc_plain", settings: IPV4_FIRST, description: "a gRPC health check" },
      grpcs: { name: "grpc", settings: { ...IPV4_FIRST, tls: true }, description: "a gRPC health check over TLS" },
    },
    form: "host:port",
    toTarget: ({ host }) => ({ target: host }),
  },
  isCostly: ({ tls }) => tls === true,
  load: () => import("./health.ts"),
  prepare,
});

function prepare(config: z.output<typeof schema>, shared: SharedResources, health: typeof Health): ProbeFunction {
  const { CODES, SERVING_STATUSES, checkHealth } = health;
  const responses = seriesBy(
    "probe_grpc_healthcheck_response",
    "Whether the server reported this status.",
    "serving_status",
    SERVING_STATUSES,
  );
  const tls = config.tls ? shared.tlsClient(config.tls_config) : undefined;
  const metadata = Object.entries(config.metadata ?? {}).flatMap(([written, values = []]) => {
    const name = written.toLowerCase();
    return values
      .map((secret) => secret.reveal())
      .map((value): Header => [name, name.endsWith("-bin") ? Buffer.from(value).toString("base64") : value]);
  });

  return async (attempt, { target }) => {
    for (const series of [PHASES.resolve, SSL, CODE]) attempt.set(series, 0);
    const { host, authority: written } = parseTarget(target);
    tls?.load();
    // The scheme of a target is ignored: only the module turns TLS on.
    const port = splitHostPort(written)?.port ?? (tls ? "443" : "80");
    const ip = await resolveTarget(attempt, host, config, port);
    attempt.set(PHASES.resolve, toSeconds(attempt.spentMs.resolve));
    const startMs = performance.now();
    let reply: Health.HealthReply | undefined;
    let session: TlsSession | undefined;
    try {
      const name = tls?.config.server_name;
      let socket = await connectTcp(attempt, ip, parsePort(port));
      if (tls) ({ socket, session } = await tls.secure(attempt, socket, name || host, ["h2"]));
      const call = {
        secure: Boolean(tls),
        authority: name || formatAddress({ host, port }),
        service: config.service ?? "",
        metadata,
      };
      reply = await checkHealth(attempt, socket, call);
    } finally {
      attempt.set(PHASES.check, toSeconds(performance.now() - startMs));
      attempt.set(CODE, reply?.code ?? (attempt.ended ? CODES.deadlineExceeded : CODES.unavailable));
      for (const [index, name] of SERVING_STATUSES.entries())
        attempt.set(responses[name], Number(reply?.status === index));
    }
    if (session && reply?.code === CODES.ok) {
      attempt.set(SSL, 1);
      reportCertificate(attempt, session);
    }
    if (reply?.failure) throw reply.failure;
  };
}
