import type { ModuleGrants, Requester } from "@picket/bus/module-grants";
import type { picket } from "@picket/proto/probes";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { passwordIn, secretUrl } from "@picket/service/passwords";
import { SecretValue } from "@picket/service/secret";
import { LRUCache } from "lru-cache";
import { DRIVERS } from "./drivers.ts";
import { excerptOf } from "./excerpt/index.ts";
import { maskKnownSecrets } from "./excerpt/mask.ts";
import { ModuleCatalog, type ModuleFault } from "./modules/catalog.ts";
import { settingsInUse } from "./modules/credentials.ts";
import type { ModulesByName } from "./modules/load.ts";
import { blocksOf } from "./modules/schema.ts";
import { loadJourneyCode, prepareMeasure, type UsableModule, usableModule } from "./modules/usable.ts";
import { splitHostPort } from "./net/host-port.ts";
import type { Attempt, FailureEvidence, Network } from "./probe/attempt.ts";
import type { Driver } from "./probe/driver.ts";
import { ESCAPE_THE_PASSWORD, Failure, quote } from "./probe/failure.ts";
import type { Measure } from "./probe/measure.ts";
import { CANCELLED, notMeasured, type ProbeReport, rejected, reportOf } from "./probe/report.ts";
import { SharedResources } from "./probe/shared-resources.ts";
import { StallMonitor } from "./probe/stalls.ts";
import type { Trace } from "./probe/trace.ts";
import { otherProberHint } from "./schemes.ts";
import type { TeamModuleCatalog } from "./team/catalog.ts";
import type { OpenedModule } from "./team/open.ts";
import { describeRefused } from "./tls/refused.ts";

export const DEFAULT_MODULE = "http_2xx";
/** What blackbox_exporter allows when it is told no scrape timeout. */
const DEFAULT_SCRAPE_TIMEOUT_MS = 120_000;
const MAX_WARNED_TARGETS = 10_000;
const MISSING_TARGET = { reason: "missing_target", detail: "Target parameter is missing" };

/** One probe to make: the parameters of `/probe`, or the task of a job. */
export interface ProbeRequest extends Requester {
  readonly target: string;
  readonly module: string;
  readonly params: Readonly<Record<string, string>>;
  /** The scrape timeout, which the timeout offset and the module's own timeout shorten. */
  readonly timeoutMs: number;
  /**
   * A job needs a grant for a module that holds a credential, is rejected for a mistake in its settings, and pings
   * the host of a URL. `/probe` does none of that, like blackbox_exporter.
   */
  readonly scheduled?: boolean;
  /** The job had to wait for the prober, so long answers give way to the probes that follow it. */
  readonly isLate?: boolean;
  /** A HealthCheck's handler, which takes the place of the module. Nothing shortens its timeout. */
  readonly handler?: picket.v1.Handler.$Properties | null;
  /** It is set when `module` names a ProbeModule, which only a job can. */
  readonly teamModule?: picket.v1.TeamModuleReference.$Properties | null;
}

export interface EngineOptions {
  readonly network: Network;
  /** It is taken off the scrape timeout, to leave time for the answer. */
  readonly timeoutOffsetMs: number;
  readonly env: NodeJS.ProcessEnv;
  readonly log: Logger;
  readonly grants?: ModuleGrants;
  /** An engine that runs jobs needs them. */
  readonly teamModules?: TeamModuleCatalog;
  readonly onUnknownModule?: () => void;
}

/** Works out a probe's timeout as blackbox_exporter does. A timeout of 0 is unset. */
export function probeTimeoutMs(scrapeMs: number, offsetMs: number, moduleMs: number): number {
  const mostMs = (scrapeMs || DEFAULT_SCRAPE_TIMEOUT_MS) - offsetMs;
  return (moduleMs > 0 && moduleMs < mostMs) || mostMs < 0 ? moduleMs : mostMs;
}

/**
 * Answers each ProbeRequest with a ProbeReport. It finds the module and its driver, and gives the driver an Attempt,
 * which holds the deadline and the sockets. It knows no protocol.
 */
export class ProbeEngine {
  readonly #options: EngineOptions;
  readonly #shared: SharedResources;
  readonly #reloadListeners: (() => void)[] = [];
  readonly #inFlight = new WeakMap<AbortSignal, Set<Attempt>>();
  readonly #warnedTargets = new LRUCache<string, true>({ max: MAX_WARNED_TARGETS });
  readonly #scrapeStalls = new StallMonitor();
  readonly #driverCode = new Map<Driver, Promise<unknown> | undefined>();
  readonly #teamModules = new WeakMap<OpenedModule, UsableModule>();
  #catalog = new ModuleCatalog(new Map(), [], new Map());
  /** A module that cannot probe has the reason in its place. */
  #modules = new Map<string, UsableModule | string>();

  constructor(options: EngineOptions) {
    this.#options = options;
    this.#shared = new SharedResources(options.env);
  }

  get catalog(): ModuleCatalog {
    return this.#catalog;
  }

  /**
   * Loads all the code that a probe or a reload would otherwise load when it first needs it. Node remembers an import
   * that failed, so one that met a lack of descriptors would stay broken for the life of the process.
   */
  async preload(): Promise<void> {
    // If a driver cannot load, as when its native bindings are missing, only its own probes fail.
    const drivers = Promise.allSettled(DRIVERS.map((driver) => this.#loadCode(driver)));
    await Promise.all([drivers, import("./http/cel.ts"), import("./kubelet/handler.ts"), loadJourneyCode()]);
  }

  /**
   * The modules take effect at once, and probes in flight finish with those that they began with. It resolves when the
   * code that the modules need has been loaded, and never rejects.
   */
  async setModules(modules: ModulesByName, faults: readonly ModuleFault[] = []): Promise<void> {
    this.#catalog = new ModuleCatalog(modules, faults, this.#options.grants ?? new Map());
    this.#modules = new Map(
      Array.from(modules, ([name, config]) => [name, usableModule(config, this.#options.network)]),
    );
    for (const listener of this.#reloadListeners) listener();
    const blocks = [...this.#modules.values()].flatMap((module) =>
      typeof module === "object" ? blocksOf(module.config) : [],
    );
    await Promise.allSettled(blocks.map(({ driver, settings }) => driver.preloadFor?.(settings)));
  }

  /** Calls `listener` after each change of the modules. */
  onReload(listener: () => void): void {
    this.#reloadListeners.push(listener);
  }

  /** Whether the probe begins with a TLS handshake. */
  isCostly({ target, module: name, handler, teamModule }: Omit<ProbeRequest, "params" | "timeoutMs">): boolean {
    if (handler) return handler.httpGet?.tls === true;
    // A ProbeModule may not have been opened yet, so this goes by the target alone.
    if (teamModule) return /^(?:https|wss):/i.test(target);
    const module = this.#modules.get(name || DEFAULT_MODULE);
    return typeof module === "object" && module.driver.isCostly(module.settings, target);
  }

  /** Never rejects. A probe that `signal` cuts short, or that the prober's own trouble spoils, is not measured. */
  run(request: ProbeRequest, signal: AbortSignal, trace?: Trace): Promise<ProbeReport> {
    if (request.isLate) this.#shared.pacing.readQueue.giveWay();
    if (request.handler) return this.#runHandler(request.handler, request.timeoutMs, signal);
    return request.scheduled ? this.#runModule(request, signal, trace) : this.#runForScrape(request, signal, trace);
  }

  async #runHandler(
    handler: picket.v1.Handler.$Properties,
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<ProbeReport> {
    const { runHandler } = await import("./kubelet/handler.ts");
    const { network } = this.#options;
    const context = {
      network,
      shared: this.#shared,
      timeoutMs,
      inFlight: this.#attemptsOf(signal),
      onBug: this.#onBug,
    };
    return runHandler(handler, context, signal);
  }

  /**
   * A scheduled result that a stall has spoiled is only left out, but a scrape would fail as a whole. So a scrape is
   * given up only if the prober stands still most of the time, or if one stop took most of a probe that timed out.
   */
  async #runForScrape(request: ProbeRequest, signal: AbortSignal, trace?: Trace): Promise<ProbeReport> {
    const stalls = this.#scrapeStalls;
    stalls.watch();
    const report = await this.#runModule(request, signal, trace).finally(() => stalls.unwatch());
    const { timing, reason, durationMs } = report;
    const isStalledTimeout = timing && reason.startsWith("timeout_") && stalls.longestStopMs(timing) > durationMs / 2;
    const detail = timing && (isStalledTimeout || stalls.isStarved) && stalls.explainSpoiled(report);
    return detail ? notMeasured({ reason: "stalled", detail }, durationMs) : report;
  }

  async #runModule(request: ProbeRequest, signal: AbortSignal, trace?: Trace): Promise<ProbeReport> {
    const module = request.teamModule ? await this.#findTeamModule(request, signal) : this.#findCentralModule(request);
    if ("verdict" in module) return module;
    const { driver, settings, network } = module;
    const refusal = driver.refuse?.(settings, request.params) ?? refuseHostname(network, request);
    if (refusal) return rejected(refusal);

    let measure: Measure;
    try {
      module.measure ??= this.#prepare(module);
      measure = await module.measure;
    } catch (error) {
      module.measure = undefined;
      this.#onBug(error);
      return notMeasured({ reason: "internal_error", detail: describeError(error) });
    }
    if (signal.aborted) return notMeasured(CANCELLED);

    const timeoutMs = probeTimeoutMs(request.timeoutMs, this.#offsetMs(request), module.timeoutMs);
    const withLogin = secretUrl(request.target);
    const target = request.scheduled ? this.#scheduledTarget(driver, String(withLogin)) : String(withLogin);
    const wholeTarget = driver.usesTargetLogin ? withLogin : SecretValue.harmless(target);
    trace?.note(`starting a probe of type ${driver.name}, with a timeout of ${timeoutMs / 1000}s`);
    // A URL parser ends the host at such a mark, so a part of the password would be quoted as the host or the path.
    const isPasswordMisread = driver.usesTargetLogin === true && /[/?#]/.test(passwordIn(request.target));
    const outcome = await measure({
      input: { target, wholeTarget, params: request.params },
      network,
      shared: this.#shared,
      timeoutMs,
      trace: isPasswordMisread ? undefined : trace,
      inFlight: this.#attemptsOf(signal),
      onBug: this.#onBug,
    });
    const report = reportOf(outcome);
    if (report.verdict === "success") return report;
    const hint = report.reason === "invalid_target" ? otherProberHint(target, driver) : "";
    const masked = report.detail && module.secrets ? maskKnownSecrets(report.detail, module.secrets) : report.detail;
    const detail = isPasswordMisread ? ESCAPE_THE_PASSWORD : masked + hint;
    const mistake = request.scheduled ? setupMistakeIn(report, driver, isPasswordMisread) : undefined;
    if (mistake) return rejected({ reason: mistake, detail });
    if (report.verdict !== "failure" || isPasswordMisread) return { ...report, detail };
    return { ...report, detail, ...shownEvidence(outcome.evidence, report.reason, module, request) };
  }

  /** Gives the module, or else the report of a probe that cannot be made. */
  #findCentralModule(request: ProbeRequest): UsableModule | ProbeReport {
    const name = request.module || DEFAULT_MODULE;
    const unavailable = this.#catalog.refusalOf(name, request.scheduled ? request : { trusted: true });
    if (unavailable?.reason === "unknown_module") this.#options.onUnknownModule?.();
    if (unavailable) return rejected(unavailable);
    if (!request.target) return rejected(MISSING_TARGET);
    const module = this.#modules.get(name) as UsableModule | string;
    return typeof module === "string" ? rejected({ reason: "invalid_module", detail: module }) : module;
  }

  async #findTeamModule(request: ProbeRequest, signal: AbortSignal): Promise<UsableModule | ProbeReport> {
    if (!request.target) return rejected(MISSING_TARGET);
    const { namespace, version } = request.teamModule as picket.v1.TeamModuleReference;
    const catalog = this.#options.teamModules as TeamModuleCatalog;
    const found = await catalog.find({ namespace, name: request.module, version }, signal);
    if ("verdict" in found) return found;
    // A ProbeModule that could not probe would not have been opened.
    const module = this.#teamModules.get(found) ?? {
      ...(usableModule(found.config, this.#options.network) as UsableModule),
      secrets: found.secrets,
    };
    this.#teamModules.set(found, module);
    const isOthersHost = request.tenant && request.tenant !== namespace;
    if (!isOthersHost || !module.holdsCredential || module.network.allowedHosts) return module;
    const detail = `the module may hold a credential, and ${request.tenant} chooses this host; give it allowedHosts`;
    return rejected({ reason: "module_not_granted", detail });
  }

  async #prepare(module: UsableModule): Promise<Measure> {
    return prepareMeasure(module, this.#shared, await this.#loadCode(module.driver));
  }

  #loadCode(driver: Driver): Promise<unknown> | undefined {
    if (!this.#driverCode.has(driver)) this.#driverCode.set(driver, driver.load?.());
    return this.#driverCode.get(driver);
  }

  /** A job may have an interval as short as the offset, which must not leave it with no time at all. */
  #offsetMs({ scheduled, timeoutMs }: ProbeRequest): number {
    const { timeoutOffsetMs } = this.#options;
    return scheduled && timeoutMs > 0 ? Math.min(timeoutOffsetMs, timeoutMs / 2) : timeoutOffsetMs;
  }

  readonly #onBug = (error: unknown): void => this.#options.log.error({ err: error }, "a probe could not be run");

  /** The attempts that `signal` cancels. They share one listener, because removing one from among thousands is slow. */
  #attemptsOf(signal: AbortSignal): Set<Attempt> {
    const known = this.#inFlight.get(signal);
    if (known) return known;
    const attempts = new Set<Attempt>();
    signal.addEventListener("abort", () => {
      for (const attempt of attempts) attempt.abort(new Failure(CANCELLED.reason, CANCELLED.detail));
    });
    this.#inFlight.set(signal, attempts);
    return attempts;
  }

  /** Ingress targets are always URLs, even for a driver that takes only a host. */
  #scheduledTarget({ urlTargetWarning }: Driver, target: string): string {
    const host = urlTargetWarning && target.includes("://") && URL.parse(target)?.hostname.replace(/[[\]]/g, "");
    if (!host) return target;
    if (!this.#warnedTargets.has(target)) {
      this.#warnedTargets.set(target, true);
      this.#options.log.warn({ target, host }, urlTargetWarning);
    }
    return host;
  }
}

/** A shared load balancer routes by that name, so a Probe could otherwise send a credential to any of its backends. */
function refuseHostname(
  { allowedHosts }: Network,
  { params }: ProbeRequest,
): { reason: string; detail: string } | undefined {
  const { hostname } = params;
  if (!hostname || !allowedHosts || allowedHosts.allowsName(splitHostPort(hostname)?.host ?? hostname))
    return undefined;
  return { reason: "invalid_target", detail: `the hostname ${quote(hostname)} is not in the module's allowedHosts` };
}

/** It runs once the probe's clock has stopped, so it adds nothing to the timings. */
function shownEvidence(
  { answer, sentHeaders = [], savedValues, refusedCertificate: leaf }: FailureEvidence,
  reason: string,
  { config, holdsCredential }: UsableModule,
  { target, trusted, scheduled }: ProbeRequest,
): Pick<ProbeReport, "excerpt" | "refusedCertificate"> {
  // A proxy's or a token endpoint's certificate fails a probe with another reason, and is not the target's.
  if (leaf && reason.startsWith("certificate_")) return { refusedCertificate: describeRefused(leaf) };
  const isTrusted = trusted === true;
  const isForScrape = !scheduled && !isTrusted;
  if (!answer || config.excerpt === false || isForScrape) return {};
  const settings = settingsInUse(config);
  return { excerpt: excerptOf(answer, { isTrusted, holdsCredential, settings, target, sentHeaders, savedValues }) };
}

/** The reason, if the probe failed because of how Picket is set up, which says nothing of the target. */
function setupMistakeIn({ reason }: ProbeReport, driver: Driver, isPasswordMisread: boolean): string | undefined {
  // The name that was looked up is then the user's name, and not the host's.
  if (isPasswordMisread && (reason === "name_not_found" || reason === "resolver_error")) return "invalid_target";
  const isMistake = reason === "invalid_module" || reason === "invalid_target";
  return isMistake || driver.setupReasons?.some((own) => own === reason) ? reason : undefined;
}
