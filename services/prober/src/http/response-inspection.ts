import { AnswerStart, type FailingAnswer } from "../excerpt/answer.ts";
import type { BodyValue } from "../journey/body-values.ts";
import { type HttpConfig, parseSize } from "../modules/http-schema.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure } from "../probe/failure.ts";
import { valueOrFile } from "../probe/files.ts";
import { FAILED_REGEX } from "../probe/series.ts";
import { ResponseBody } from "./body.ts";
import { bodyMatcher } from "./body-matcher.ts";
import { bodyRulesOf, hasCel, hasPatterns } from "./body-rules.ts";
import { compileHeaderRules, protocolFailure, statusFailure } from "./head-rules.ts";
import { firstValue, type ResponseHead } from "./message.ts";
import { locationOf } from "./redirects.ts";
import { BODY_LENGTH, FAILED_CEL, reportResponse } from "./series.ts";
import type { TargetResponse } from "./transport.ts";

/**
 * Reads a final response, sets the series about it, and finds its first failure in blackbox_exporter's order. The values
 * that are wanted from its body are put in `found`.
 */
export type ResponseInspector = (
  attempt: Attempt,
  response: TargetResponse,
  found?: Map<string, string>,
) => Promise<Failure | undefined>;

export async function responseInspector(
  config: HttpConfig,
  shared: SharedResources,
  wanted: readonly BodyValue[],
): Promise<ResponseInspector> {
  const headerFailure = compileHeaderRules(config);
  const rules = bodyRulesOf(config, wanted);
  const hasRules = hasPatterns(rules) || hasCel(rules);
  const match = hasRules || wanted.length > 0 ? await bodyMatcher(rules, shared.matchers) : undefined;
  const compression = config.compression?.toLowerCase() ?? "";
  const limitBytes = parseSize(config.body_size_limit ?? "0") ?? 0;

  async function bodyFailure(
    attempt: Attempt,
    body: ResponseBody,
    response: TargetResponse,
    found: Map<string, string> | undefined,
  ): Promise<Failure | undefined> {
    const unread = await body.read(response);
    attempt.leave();
    attempt.set(BODY_LENGTH, body.length);
    if (body.undecodable) return body.undecodable;
    if (!match || !body.buffered) return unread;
    if (unread) {
      if (hasRules) attempt.set(hasPatterns(rules) ? FAILED_REGEX : FAILED_CEL, 1);
      return unread;
    }
    const { mismatch, values } = await match(attempt, body.buffered);
    for (const [name, value] of values) found?.set(name, value);
    if (!mismatch) return undefined;
    attempt.set(mismatch.kind === "regex" ? FAILED_REGEX : FAILED_CEL, 1);
    return new Failure(mismatch.isTooLarge ? "body_too_large" : "body", mismatch.detail);
  }

  return async (attempt, response, found) => {
    const { head, session } = response;
    reportResponse(attempt, head, session);
    const inHead = statusFailure(config, head) ?? headerFailure(head);
    if (inHead?.reason === "header") attempt.set(FAILED_REGEX, 1);
    // The body is matched only if the head has passed.
    const isBuffered = match !== undefined && !inHead;
    const start = inHead || isBuffered ? new AnswerStart() : undefined;
    const options = { compression, limitBytes, contentLength: head.contentLength, isBuffered, start };
    const body = isBuffered || !locationOf(head) ? new ResponseBody(attempt, shared, options) : undefined;
    const inBody = body && (await bodyFailure(attempt, body, response, found));
    if (start && (inHead || inBody?.reason === "body")) {
      attempt.evidence.answer = answerOf(head, start, body?.length ? compression : "");
    }
    if (inHead?.reason === "status") return emptyCredentialFailure(config, head) ?? inHead;
    return inHead ?? inBody ?? protocolFailure(config, head, session !== undefined);
  };
}

/** A module's `compression` applies even to a response that does not declare it. */
function answerOf({ status, headers }: ResponseHead, { bytes }: AnswerStart, compression: string): FailingAnswer {
  const contentEncoding = firstValue(headers, "content-encoding") ?? compression;
  return { bytes, status, contentType: firstValue(headers, "content-type"), contentEncoding };
}

/** A refused login is blamed on the module if its file is empty, as a Secret's key is before someone fills it in. */
function emptyCredentialFailure(config: HttpConfig, { status }: ResponseHead): Failure | undefined {
  const path = config.bearer_token_file || config.authorization?.credentials_file || config.basic_auth?.password_file;
  if (!path || (status !== 401 && status !== 403) || valueOrFile(undefined, path) !== "") return undefined;
  return new Failure("invalid_module", `the target answered ${status}, and the module's ${path} is empty`);
}
