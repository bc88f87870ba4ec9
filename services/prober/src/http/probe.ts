import { toSeconds } from "@picket/exposition";
import type { BodyValue } from "../journey/body-values.ts";
import type { HttpConfig } from "../modules/http-schema.ts";
import { explainUnlistedHost } from "../net/network.ts";
import { resolveTarget } from "../net/target-address.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { ProbeFunction, SharedResources } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { readModuleFile } from "../probe/files.ts";
import { bodyRulesOf, hasCel } from "./body-rules.ts";
import type { CookieJar } from "./cookies.ts";
import type { Header, ResponseHead } from "./message.ts";
import { firstHop, locationOf, MAX_REDIRECTS, RedirectChain } from "./redirects.ts";
import { headerSource, type ProbeHeaders } from "./request-headers.ts";
import { type ResponseInspector, responseInspector } from "./response-inspection.ts";
import { FAILED_CEL, HTTP_PHASES, PHASE_TIMES, REDIRECTS, reportNothing } from "./series.ts";
import { Transport } from "./transport.ts";
import { formatUrl, type HttpUrl, parseTarget } from "./url.ts";

/** What a request has because it is a step of a journey. */
export interface StepExtras {
  readonly cookies: CookieJar;
  /** They replace the module's of the same names, and count as credentials. */
  readonly headers: readonly Header[];
  /** It replaces the module's. */
  readonly body: Buffer | undefined;
  /** It is told of the final response, and of the values that were found in its body, whether or not it passes. */
  onAnswer(head: ResponseHead, values: ReadonlyMap<string, string>): void;
}

/** Makes a request, follows its redirects and judges the answer. `findUrl` may throw a Failure. */
export type HttpRequester = (
  attempt: Attempt,
  findUrl: () => HttpUrl,
  hostname: string | undefined,
  step?: StepExtras,
) => Promise<void>;

/** Makes the probe of an http module. */
export async function httpProbe(config: HttpConfig, shared: SharedResources): Promise<ProbeFunction> {
  const request = await httpRequester(config, shared);
  return (attempt, { wholeTarget, params }) =>
    request(attempt, () => parseTarget(wholeTarget.reveal()), params.hostname);
}

/** `wanted` are the values that a step saves from the body. */
export async function httpRequester(
  config: HttpConfig,
  shared: SharedResources,
  wanted: readonly BodyValue[] = [],
): Promise<HttpRequester> {
  const transport = new Transport(config, shared);
  const headersFor = await headerSource(config, shared);
  const inspect = await responseInspector(config, shared, wanted);
  const usesCel = hasCel(bodyRulesOf(config));
  const fixedBody = config.body && Buffer.from(config.body.reveal());
  const followsRedirects =
    config.no_follow_redirects === undefined ? config.follow_redirects : !config.no_follow_redirects;
  const proxyResolves = config.skip_resolve_phase_with_proxy && (config.proxy_url || config.proxy_from_environment);

  return async (attempt, findUrl, hostname, step) => {
    reportNothing(attempt);
    if (usesCel) attempt.set(FAILED_CEL, 0);
    const url = findUrl();
    let phases: readonly (typeof HTTP_PHASES)[number][] = proxyResolves ? [] : ["resolve"];
    try {
      const ip = proxyResolves ? undefined : await resolveTarget(attempt, url.host, config, url.port);
      // Unusable TLS files fail a plain probe too, as they do in blackbox_exporter.
      transport.tls.load();
      const body = config.body_file ? readModuleFile(config.body_file) : (step?.body ?? fixedBody);
      phases = proxyResolves ? HTTP_PHASES.slice(1) : HTTP_PHASES;
      const first = {
        ...firstHop(config, { url, ip, hostname }),
        method: config.method || "GET",
        body,
      };
      const headers = await headersFor(attempt, url);
      const chain = new RedirectChain(first, step ? withStepHeaders(headers, step) : headers, step?.cookies);
      await sendUntilFinal(
        attempt,
        transport,
        chain,
        followsRedirects,
        step ? inspectStep(inspect, chain, step) : inspect,
      );
    } finally {
      for (const phase of phases) attempt.set(PHASE_TIMES[phase], toSeconds(attempt.spentMs[phase]));
    }
  };
}

function withStepHeaders({ open, credentials }: ProbeHeaders, { headers }: StepExtras): ProbeHeaders {
  const isKept = ([name]: Header): boolean => !headers.some(([own]) => own === name);
  return { open: open.filter(isKept), credentials: [...credentials.filter(isKept), ...headers] };
}

function inspectStep(inspect: ResponseInspector, chain: RedirectChain, step: StepExtras): ResponseInspector {
  return (attempt, response) => {
    const values = new Map<string, string>();
    chain.keepCookies(response.head.headers);
    return inspect(attempt, response, values).finally(() => step.onAnswer(response.head, values));
  };
}

/** Sends requests until a response is final, and throws the first failure in that one. */
async function sendUntilFinal(
  attempt: Attempt,
  transport: Transport,
  chain: RedirectChain,
  followsRedirects: boolean,
  inspect: ResponseInspector,
): Promise<void> {
  for (let redirects = 0; ; ) {
    const response = await transport.send(attempt, chain.hop, chain.request()).catch((error: unknown) => {
      if (!(error instanceof Failure) || redirects === 0) throw error;
      throw new Failure(error.reason, `after a redirect to ${quote(formatUrl(chain.hop.url))}: ${error.detail}`);
    });
    const location = locationOf(response.head);
    if (location) redirects++;
    attempt.set(REDIRECTS, redirects);
    if (location && followsRedirects && redirects <= MAX_REDIRECTS) {
      response.socket.destroy();
      chain.follow(response.head, location);
      const unlisted = explainUnlistedHost(attempt, chain.hop.url.host, Number(chain.hop.url.port));
      if (unlisted) throw new Failure("redirect", `a redirect was not followed, because ${unlisted}`);
      continue;
    }
    const failure = await inspect(attempt, response);
    if (failure?.reason === "status" && redirects > MAX_REDIRECTS) {
      throw new Failure("redirect", `still being redirected after ${MAX_REDIRECTS} redirects`);
    }
    if (failure) throw chain.explain(failure);
    return;
  }
}
