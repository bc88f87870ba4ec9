import { type HttpConfig, parseSize } from "../modules/http-schema.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { Shared } from "../probe/driver.ts";
import { Failure } from "../probe/failure.ts";
import { FAILED_REGEX } from "../probe/series.ts";
import type { TlsSession } from "../tls/series.ts";
import { Body } from "./body.ts";
import { bodyMatcher } from "./body-matcher.ts";
import { bodyRulesOf, hasCel, hasPatterns } from "./body-rules.ts";
import { headerJudge, judgeProtocol, judgeStatus } from "./head-rules.ts";
import type { BodySink, ResponseHead } from "./message.ts";
import { locationOf } from "./redirects.ts";
import { BODY_LENGTH, FAILED_CEL, reportResponse } from "./series.ts";

/** The judging of one final response, which starts with its head. */
export interface ResponseCheck {
  /** Undefined if the body need not be read. */
  readonly sink: BodySink | undefined;
  /** Resolves with the first fault in blackbox_exporter's order. `cutShort` is why the body ended early, if it did. */
  verdict(cutShort: Failure | undefined): Promise<Failure | undefined>;
}

export type ResponseChecker = (attempt: Attempt, head: ResponseHead, session: TlsSession | undefined) => ResponseCheck;

export async function responseChecker(config: HttpConfig, shared: Shared): Promise<ResponseChecker> {
  const judgeHeaders = headerJudge(config);
  const rules = bodyRulesOf(config);
  const match = hasPatterns(rules) || hasCel(rules) ? await bodyMatcher(rules, shared.matchers) : undefined;
  const compression = config.compression?.toLowerCase() ?? "";
  const limitBytes = parseSize(config.body_size_limit ?? "0") ?? 0;

  return (attempt, head, session) => {
    reportResponse(attempt, head, session);
    const early = judgeStatus(config, head) ?? judgeHeaders(head);
    if (early?.reason === "header") attempt.set(FAILED_REGEX, 1);
    // Matchers run only while the probe still passes.
    const matcher = early ? undefined : match;
    const options = { compression, limitBytes, contentLength: head.contentLength, keeps: matcher !== undefined };
    const body = matcher || !locationOf(head) ? new Body(attempt, shared, options) : undefined;

    const judgeBody = async (cutShort: Failure | undefined): Promise<Failure | undefined> => {
      if (!body) return undefined;
      const unread = cutShort ?? (await body.finish().catch((failure: Failure) => failure));
      attempt.leave();
      attempt.set(BODY_LENGTH, body.length);
      if (body.undecodable) return body.undecodable;
      if (!matcher || !body.kept) return unread || undefined;
      if (unread) {
        attempt.set(hasPatterns(rules) ? FAILED_REGEX : FAILED_CEL, 1);
        return unread;
      }
      const mismatch = await matcher(attempt, body.kept);
      if (mismatch) attempt.set(mismatch.kind === "regex" ? FAILED_REGEX : FAILED_CEL, 1);
      return mismatch && new Failure(mismatch.isTooLarge ? "body_too_large" : "body", mismatch.detail);
    };
    return {
      sink: body?.sink,
      async verdict(cutShort) {
        const late = await judgeBody(cutShort);
        return early ?? late ?? judgeProtocol(config, head, session !== undefined);
      },
    };
  };
}
