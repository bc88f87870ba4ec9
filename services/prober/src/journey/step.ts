import { compilePattern } from "@picket/go/patterns";
import type { CookieJar } from "../http/cookies.ts";
import { firstValue, type ResponseHead } from "../http/message.ts";
import { httpRequester } from "../http/probe.ts";
import { canonicalHeader } from "../http/request-headers.ts";
import { fromWire, type HttpUrl, resolveLocation, toWire } from "../http/url.ts";
import { headerIn } from "../modules/header-schema.ts";
import { explainUnlistedHost } from "../net/network.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { firstGroup } from "./body-values.ts";
import { type StepConfig, templatesOf } from "./schema.ts";
import { asItIs, escapeForBody, fill, inUrl, isTemplate, namesIn } from "./template.ts";

/** A token is a few kilobytes at most, and each later step may repeat a value many times. */
const MAX_VALUE_LENGTH = 16 * 1024;
const MAX_FILLED_LENGTH = 2 ** 20;

/** What the steps of one run share. */
export interface JourneyState {
  readonly target: HttpUrl;
  /** The `hostname` parameter, which holds for the target's own host. */
  readonly hostname: string | undefined;
  readonly cookies: CookieJar;
  /** The variables, and what the steps so far have saved. */
  readonly values: Map<string, string>;
}

export interface JourneyStep {
  readonly name: string;
  readonly isCleanup: boolean;
  /** The values without which it cannot run. */
  readonly needs: readonly string[];
  /** Rejects with a Failure. It saves the values that it finds even then, since a clean-up step may need them. */
  run(attempt: Attempt, state: JourneyState): Promise<void>;
}

type SavedValue = NonNullable<StepConfig["save"]>[string];

export async function prepareStep(config: StepConfig, shared: SharedResources): Promise<JourneyStep> {
  const saves = Object.entries(config.save ?? {}).map(([name, source]) => ({ name, ...source }));
  const fromBody = saves.filter(({ header }) => !header);
  const fromHead = saves.flatMap((save) => (save.header ? headerReader(save.name, save.header, save.regexp) : []));
  const headers = Object.entries(config.headers ?? {});
  const fixedHeaders = Object.fromEntries(headers.filter(([, value]) => !isTemplate(value.reveal())));
  const filledHeaders = headers.filter(([, value]) => isTemplate(value.reveal()));
  const body = config.body?.reveal();
  const bodyTemplate = typeof body === "string" && isTemplate(body) ? body : undefined;
  const inBody = escapeForBody(bodyTemplate ?? "", headerIn(config.headers, "content-type"));
  const request = await httpRequester({ ...config, headers: fixedHeaders }, shared, fromBody);
  const needs = templatesOf(config).flatMap(([, template]) => namesIn(template));

  async function run(attempt: Attempt, { target, hostname, cookies, values }: JourneyState): Promise<void> {
    if (needs.reduce((length, name) => length + (values.get(name)?.length ?? 0), 0) > MAX_FILLED_LENGTH) {
      throw new Failure("invalid_module", "the values in the request take more than 1 MiB");
    }
    const url = urlOf(config.url ?? "", target, values);
    // If the target chose the host, that is its failure, and no mistake of the module's.
    const unlisted = namesIn(config.url ?? "").length > 0 && explainUnlistedHost(attempt, url.host, Number(url.port));
    if (unlisted && url.host !== target.host) throw new Failure("redirect", unlisted);
    const found = new Map<string, string>();
    const onAnswer = (head: ResponseHead, inItsBody: ReadonlyMap<string, string>): void => {
      const inItsHead = fromHead.map(({ name, read }): [string, string] => [name, read(head)]);
      // An empty value would turn a request for one object, such as DELETE /orders/${id}, into one for all.
      for (const [name, value] of [...inItsBody, ...inItsHead]) if (value !== "") found.set(name, value);
      for (const [name, value] of found) if (value.length <= MAX_VALUE_LENGTH) values.set(name, value);
    };
    await request(attempt, () => url, url.host === target.host ? hostname : undefined, {
      cookies,
      headers: filledHeaders.map(([name, value]) => canonicalHeader(name, fillHeader(name, value.reveal(), values))),
      body: bodyTemplate === undefined ? undefined : Buffer.from(fill(bodyTemplate, values, inBody)),
      onAnswer,
    });
    for (const save of saves) assertSaved(save, found.get(save.name));
  }
  return { name: config.name, isCleanup: config.cleanup ?? false, needs, run };
}

function headerReader(
  name: string,
  header: string,
  regexp: string | undefined,
): { name: string; read: (head: ResponseHead) => string } {
  const pattern = regexp === undefined ? undefined : compilePattern(regexp);
  const read = ({ headers }: ResponseHead): string => {
    const text = fromWire(firstValue(headers, header.toLowerCase()) ?? "");
    return pattern ? (firstGroup(pattern, text) ?? "") : text;
  };
  return { name, read };
}

function assertSaved({ name, json, header, regexp = "" }: SavedValue & { name: string }, value?: string): void {
  if (value !== undefined && value.length <= MAX_VALUE_LENGTH) return;
  let why = `the body does not match ${quote(regexp)}`;
  if (json !== undefined) why = `the body has no JSON text or number at ${quote(json)}`;
  if (header) why = `the response has no ${header} header${regexp && ` that matches ${quote(regexp)}`}`;
  if (value !== undefined) why = `it is longer than ${MAX_VALUE_LENGTH / 1024} KiB`;
  throw new Failure(header ? "header" : "body", `cannot save ${name}: ${why}`);
}

function fillHeader(name: string, template: string, values: ReadonlyMap<string, string>): string {
  const bad = namesIn(template).find((one) => /(?!\t)\p{Cc}/u.test(values.get(one) ?? ""));
  if (bad) throw new Failure("body", `the value of ${bad} has a line break, so it cannot go in the ${name} header`);
  return fill(template, values, asItIs);
}

/** A value that is the whole URL is used as one, such as a saved Location. Any other stays within its place. */
function urlOf(template: string, target: HttpUrl, values: ReadonlyMap<string, string>): HttpUrl {
  const names = namesIn(template);
  const isWhole = template === `\${${names[0]}}`;
  const unfit = isWhole ? /\s/ : /^\.\.?$/;
  const refuse = (why: string): Failure => new Failure("body", `the value of ${names.join(" or ")} ${why}`);
  if (names.some((name) => unfit.test(values.get(name) ?? ""))) throw refuse("cannot stand in a URL");
  let url: HttpUrl;
  try {
    ({ url } = resolveLocation(target, toWire(fill(template, values, isWhole ? asItIs : inUrl))));
  } catch {
    throw names.length > 0 ? refuse("gives no HTTP URL") : new Failure("invalid_module", "its url is not an HTTP URL");
  }
  if (isWhole && target.secure && !url.secure) throw refuse("is a URL without TLS, and the target has TLS");
  return url;
}
