import { useEffect, useState } from "preact/hooks";
import { type Query, withQuery } from "./route.ts";

const POLL_MS = 2000;
/** Stored history changes slowly, and costs more to read. */
export const HISTORY_POLL_MS = 10_000;
const SLOW_MS = 1500;
const TIMEOUT_MS = 10_000;
const TOKEN_KEY = "picket-token";

export interface ApiAnswer<Body> {
  /** The last good body. With a `failure`, or while it `isWaiting`, it is out of date. */
  readonly body?: Body;
  readonly receivedAt?: Date;
  /** The status is 0 when nothing answered. */
  readonly failure?: { readonly status: number; readonly text: string };
  /** The request is slow, or the body answers an earlier query. */
  readonly isWaiting?: boolean;
}

/** Kept for this tab only, and never in a link. */
export function saveToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

export function hasToken(): boolean {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

async function ask<Body>(url: string, signal: AbortSignal): Promise<ApiAnswer<Body>> {
  try {
    const headers = hasToken() ? { authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` } : undefined;
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(url, { headers, signal: limited, cache: "no-store" });
    const { ok, status } = response;
    const text = (await response.text()).trim();
    // metrics-api answers with JSON or with a sentence, so markup is a proxy's error page or login form.
    if (text === "" || text.startsWith("<")) {
      return { failure: { status: ok ? 0 : status, text: `a proxy answered in place of metrics-api (${status})` } };
    }
    return ok ? { body: JSON.parse(text), receivedAt: new Date() } : { failure: { status, text: text.slice(0, 500) } };
  } catch {
    return { failure: { status: 0, text: "metrics-api does not answer" } };
  }
}

/** Asks `/api/v1/PATH` again and again while the tab is in view. Any replica can answer any of the requests. */
export function useApi<Body>(path: string, query: Query = {}, pollMs = POLL_MS): ApiAnswer<Body> {
  const url = withQuery(`api/v1/${path}`, query);
  const [answer, setAnswer] = useState<ApiAnswer<Body> & { url?: string }>({});
  useEffect(() => {
    const unmounted = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isAsking = false;
    let answeredAtMs = Date.now();
    const markWaiting = (): void => setAnswer((before) => ({ ...before, isWaiting: true }));
    const poll = async (): Promise<void> => {
      if (isAsking) return;
      clearTimeout(timer);
      isAsking = true;
      // After a hidden tab or a closed lid, what is shown is old until this request has been answered.
      if (Date.now() - answeredAtMs > pollMs + TIMEOUT_MS) markWaiting();
      timer = setTimeout(markWaiting, SLOW_MS);
      const next = await ask<Body>(url, unmounted.signal);
      clearTimeout(timer);
      isAsking = false;
      answeredAtMs = Date.now();
      if (unmounted.signal.aborted) return;
      const isRefused = next.failure && next.failure.status >= 400 && next.failure.status < 500;
      setAnswer(({ body, receivedAt }) => (isRefused ? { url, ...next } : { url, body, receivedAt, ...next }));
      if (!document.hidden) timer = setTimeout(poll, next.failure ? POLL_MS : pollMs);
    };
    document.addEventListener("visibilitychange", poll, { signal: unmounted.signal });
    void poll();
    return () => {
      unmounted.abort();
      clearTimeout(timer);
    };
  }, [url]);
  return answer.url === url ? answer : { ...answer, isWaiting: true };
}
