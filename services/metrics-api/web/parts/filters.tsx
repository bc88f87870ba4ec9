import type { ClusterJson } from "@picket/api";
import type { ComponentChild, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { hrefOf, type Route, replaceParams } from "../route.ts";

const TYPING_MS = 150;

interface FilterProps {
  readonly route: Route;
  readonly name: string;
  readonly label: string;
}

export function TextFilter({ route, name, label }: FilterProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const latest = useRef(route);
  latest.current = route;
  const value = route.params[name] ?? "";
  // The address lags behind the keys, so only a value that did not come from them may overwrite the field.
  const typed = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    const isTyped = value === typed.current;
    typed.current = undefined;
    if (isTyped || !input.current) return;
    clearTimeout(timer.current);
    input.current.value = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const apply = (): void => {
    typed.current = input.current?.value.trim();
    replaceParams(latest.current, { [name]: typed.current });
  };
  const onInput = (): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(apply, TYPING_MS);
  };
  return (
    <input ref={input} type="search" aria-label={label} placeholder={label} spellcheck={false} onInput={onInput} />
  );
}

interface ChoiceProps extends FilterProps {
  readonly choices: readonly (readonly [value: string, label: string])[];
  /** What is chosen while the address has no value. It is the first unless given. */
  readonly otherwise?: string;
}

export function Choice({ route, name, label, choices, otherwise }: ChoiceProps): JSX.Element {
  const value = route.params[name] ?? otherwise ?? choices[0]?.[0];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => replaceParams(route, { [name]: currentTarget.value })}
    >
      {choices.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

type ClusterChoiceProps = { route: Route; clusters?: readonly ClusterJson[] };

/** Only on a hub. */
export function ClusterChoice({ route, clusters }: ClusterChoiceProps): ComponentChild {
  if (!clusters?.length) return null;
  const choices = clusters.map(({ name }) => [name, name] as const);
  return <Choice route={route} name="cluster" label="Cluster" choices={[["", "Every cluster"], ...choices]} />;
}

export function NothingMatches({ page }: { page: string }): JSX.Element {
  return (
    <>
      Nothing matches. <a href={hrefOf(page)}>Show all</a>
    </>
  );
}
