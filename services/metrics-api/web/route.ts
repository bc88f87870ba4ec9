import { useEffect, useState } from "preact/hooks";

// The whole state of a view is in the fragment, so a link can be shared, and works behind any path prefix.

export type Params = Readonly<Record<string, string | undefined>>;

/** A list repeats its parameter. */
export type Query = Readonly<Record<string, string | readonly string[] | undefined>>;

export interface Route {
  readonly page: string;
  readonly params: Params;
}

export function withQuery(path: string, params: Query): string {
  const given = Object.entries(params).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, value]] : [])),
  );
  const query = new URLSearchParams(given).toString();
  return query ? `${path}?${query}` : path;
}

export function hrefOf(page: string, params: Params = {}): string {
  return withQuery(`#/${page}`, params);
}

/** Adds nothing to the browser's history, or each keystroke in a filter would be a step of the Back button. */
export function replaceParams({ page, params }: Route, changed: Params): void {
  location.replace(hrefOf(page, { ...params, offset: undefined, sickOffset: undefined, ...changed }));
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, page = "", query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { page, params: Object.fromEntries(new URLSearchParams(query)) };
}
