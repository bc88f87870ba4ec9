import { formatAge } from "@picket/api";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type ApiAnswer, hasToken, saveToken } from "../api.ts";
import { formatTime } from "../clock.ts";
import { viewer } from "../viewer.ts";

interface Props<Body> {
  readonly answer: ApiAnswer<Body>;
  readonly children: (body: Body) => ComponentChildren;
}

/** Under `picket open` the login is the kubeconfig's, so a refusal is shown like any other failure. */
const needsToken = ({ failure }: ApiAnswer<unknown>): boolean =>
  (failure?.status === 401 || failure?.status === 403) && viewer().context === undefined;

/** Shows a view's main answer, or why there is none. One that is out of date is never shown as if it were current. */
export function Live<Body>({ answer, children }: Props<Body>): JSX.Element {
  const { body, receivedAt, failure, isWaiting } = answer;
  if (needsToken(answer)) return <TokenForm refusal={failure?.text ?? ""} />;
  const isTemporary = failure && (failure.status === 0 || failure.status >= 500);
  return (
    <>
      {failure && (
        <p class="banner" role="alert">
          {isTemporary ? `Disconnected: ${failure.text}. Trying again.` : failure.text}
          {receivedAt && <DataAge receivedAt={receivedAt} />}
        </p>
      )}
      {isWaiting && receivedAt && !failure && (
        <p class="loading" role="status">
          Loading…
          <DataAge receivedAt={receivedAt} />
        </p>
      )}
      <Content answer={answer}>{children}</Content>
      {!body && !failure && (
        <p class="empty" aria-busy>
          Loading…
        </p>
      )}
    </>
  );
}

/** Shows a further answer within a view. If it fails, the rest of the view stands. */
export function LivePart<Body>({ name, answer, children }: Props<Body> & { name: string }): JSX.Element {
  const { body, failure } = answer;
  return (
    <>
      <PartFailure name={name} answer={answer} />
      <Content answer={answer}>{children}</Content>
      {!body && !failure && <span hidden aria-busy />}
    </>
  );
}

export function PartFailure({ name, answer }: { name: string; answer: ApiAnswer<unknown> }): JSX.Element | null {
  const { receivedAt, failure } = answer;
  // The view's main answer asks for the token.
  if (!failure || needsToken(answer)) return null;
  return (
    <p class="verdict warn" role="alert">
      {name} cannot be read: {failure.text}.{receivedAt && <DataAge receivedAt={receivedAt} />}
    </p>
  );
}

function Content<Body>({ answer: { body, failure, isWaiting }, children }: Props<Body>): JSX.Element | null {
  if (!body) return null;
  return (
    <div class={failure || isWaiting ? "stack outdated" : "stack"} aria-busy={Boolean(isWaiting)}>
      {children(body)}
    </div>
  );
}

function DataAge({ receivedAt }: { receivedAt: Date }): JSX.Element {
  const [nowMs, setNowMs] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  // A screen reader would read the whole alert again at each second.
  const age = <span aria-hidden>, {formatAge(nowMs - receivedAt.getTime())} ago</span>;
  return (
    <>
      {` What is shown is from ${formatTime(receivedAt)}`}
      {age}.
    </>
  );
}

function TokenForm({ refusal }: { refusal: string }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    saveToken(`${new FormData(event.target as HTMLFormElement).get("token")}`.trim());
    location.reload();
  };
  return (
    <div class="stack">
      <form class="card filters" onSubmit={submit}>
        <label for="token">{hasToken() ? "That token was refused. Token" : "This metrics-api needs its token"}</label>
        <input id="token" name="token" type="password" autocomplete="off" pattern="\s*[!-~]+\s*" required />
        <button type="submit">Open</button>
      </form>
      <p class="muted prose">{refusal}</p>
    </div>
  );
}
