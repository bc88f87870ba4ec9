import { createServer, type RequestListener, type Server } from "node:http";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { type Address, formatAddress, listen } from "./address.ts";
import { AnswerLimiter } from "./answer-limiter.ts";
import type { Logger } from "./log.ts";
import { type MetricsText, sendMetrics, sendText } from "./replies.ts";
import { Router } from "./router.ts";
import { runTogether, type Task, untilAborted } from "./tasks/index.ts";

/** How long requests in progress may take once the service has stopped. */
const DRAIN_MS = 5000;

export interface ServiceOptions {
  readonly listen: Address;
  readonly log: Logger;
  readonly version: string;
}

interface ExposedSource {
  readonly source: () => MetricsText;
  readonly ofReplica: boolean;
}

/** What the parts of a service plug into. Everything is registered during set-up, before the port opens. */
export interface Service {
  readonly log: Logger;
  /** The service's own metrics. */
  readonly registry: Registry;
  readonly router: Router;
  /** For a second port. The router has a limiter of its own, so that one port's clients cannot hold up the other's. */
  createAnswerLimiter(): AnswerLimiter;
  /**
   * Adds series to `/metrics`. No two sources may share a metric name. `ofReplica` marks series that differ between
   * replicas, which `/metrics/self` serves too, along with the registry.
   */
  expose(source: () => MetricsText, options?: { ofReplica: boolean }): void;
  /** All that has been given to `expose`, for sending it elsewhere. */
  exposed(): readonly ExposedSource[];
  /** `/readyz` fails while `waitingFor` returns a reason, such as "the checks have not been read yet". */
  notReadyWhile(waitingFor: () => string | undefined | false): void;
  /** Runs a task for the life of the service. If it rejects, the service stops with that error. */
  run(task: Task): void;
  /** Runs once every task has ended, last registered first. */
  defer(cleanUp: () => void | Promise<void>): void;
  /** Replaces the one plain HTTP server on `listen`. `serve` resolves with servers that are listening. */
  serveWith(serve: (listener: RequestListener) => Promise<Server[]>): void;
}

/** Sets a service up, serves `/metrics`, `/healthz` and `/readyz`, and runs its tasks until `signal` aborts. */
export async function runService(
  name: string,
  options: ServiceOptions,
  signal: AbortSignal,
  setUp: (service: Service) => void | Promise<void>,
): Promise<void> {
  const { log } = options;
  const registry = ownMetrics(name, options.version);
  const dropped = new Counter({
    name: "picket_http_dropped_answers_total",
    help: "Answers that were cut off or refused, because clients did not read large ones.",
    labelNames: ["reason"],
    registers: [registry],
  });
  const createAnswerLimiter = (): AnswerLimiter => new AnswerLimiter((reason) => dropped.inc({ reason }));
  const router = new Router(log, createAnswerLimiter());
  const sources: ExposedSource[] = [];
  const conditions: (() => string | undefined | false)[] = [() => signal.aborted && "shutting down"];
  const tasks: Task[] = [untilAborted];
  const cleanUps: (() => void | Promise<void>)[] = [];
  let serve = async (listener: RequestListener): Promise<Server[]> => {
    const server = createServer(listener);
    log.info({ address: formatAddress(await listen(server, options.listen)) }, "listening");
    return [server];
  };

  router.add("/healthz", (_, response) => sendText(response, 200, "ok"));
  router.add("/readyz", (_, response) => {
    const reasons = conditions.flatMap((condition) => condition() || []);
    sendText(response, reasons.length > 0 ? 503 : 200, reasons.join("\n") || "ok");
  });
  for (const path of ["/metrics", "/metrics/self"]) {
    router.add(path, async (request, response) => {
      const wanted = sources.filter(({ ofReplica }) => ofReplica || path === "/metrics");
      await sendMetrics(request, response, [await registry.metrics()], ...wanted.map(({ source }) => source()));
    });
  }

  try {
    await setUp({
      log,
      registry,
      router,
      createAnswerLimiter,
      expose: (source, { ofReplica } = { ofReplica: false }) => void sources.push({ source, ofReplica }),
      exposed: () => sources,
      notReadyWhile: (condition) => void conditions.push(condition),
      run: (task) => void tasks.push(task),
      defer: (cleanUp) => void cleanUps.push(cleanUp),
      serveWith(custom) {
        serve = custom;
      },
    });
    for (const server of await serve(router.listener)) cleanUps.push(() => closeServer(server));
    await runTogether(tasks, signal);
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}

/** Stops accepting connections, lets requests in progress finish, and cuts off those that take too long. */
export async function closeServer(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(idle);
  clearTimeout(deadline);
}

function ownMetrics(service: string, version: string): Registry {
  const registry = new Registry();
  // The default of 10 ms wakes an idle process a hundred times a second.
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  // Gauges named like counters, which promtool rejects. Each is the sum of a gauge that stays.
  for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  new Gauge({
    name: "picket_build_info",
    help: "The service and its version.",
    labelNames: ["service", "version"],
    registers: [registry],
  }).set({ service, version }, 1);
  return registry;
}
