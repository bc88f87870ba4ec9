import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

// Keeps the reader's place. The browser cannot, because a view's rows arrive after its address has changed.

const LOADING_LIMIT_MS = 12_000;

/** The link by which a view was left. It is kept in that view's entry of the browser's history. */
interface Place {
  readonly href: string;
  /** Which of the links with that address it was. */
  readonly index: number;
  /** How far it was from the top of the window. */
  readonly top: number;
}

function linksTo(href: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("main a")].filter((link) => link.getAttribute("href") === href);
}

export function rememberPlace({ target }: MouseEvent): void {
  const link = (target as Element).closest("a");
  const href = link?.getAttribute("href");
  if (!link || !href) return;
  const place: Place = { href, index: linksTo(href).indexOf(link), top: link.getBoundingClientRect().top };
  history.replaceState(place.index < 0 ? null : place, "");
}

/** Calls `act` once nothing on the page is loading, unless the reader has moved on by then. */
export function afterLoading(act: () => void): void {
  const over = new AbortController();
  const look = (): void => {
    if (document.querySelector("[aria-busy=true]")) return;
    over.abort();
    act();
  };
  const observer = new MutationObserver(look);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  over.signal.addEventListener("abort", () => observer.disconnect());
  for (const event of ["hashchange", "keydown", "pointerdown", "wheel"]) {
    addEventListener(event, () => over.abort(), { signal: over.signal, passive: true });
  }
  setTimeout(() => over.abort(), LOADING_LIMIT_MS);
  look();
}

function returnTo({ href, index, top }: Place): void {
  const links = linksTo(href);
  const link = links[index] ?? links[0];
  if (!link) return;
  link.focus({ preventScroll: true });
  scrollBy(0, link.getBoundingClientRect().top - top);
}

/** Starts a new `subject` at its top, and after Back returns to the link that was followed. */
export function usePlace(address: string, subject: string): void {
  const shown = useRef(subject);
  useLayoutEffect(() => {
    if (shown.current !== subject) {
      // The keyboard and screen readers must start at the new content, as they would after a page load.
      document.querySelector("main")?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    shown.current = subject;
    const place: Place | null = history.state;
    if (place) afterLoading(() => returnTo(place));
  }, [address]);
}

/** A row that moves is taken out of the document and put back, which would drop the focus. */
export function useKeptFocus(): void {
  const focused = document.activeElement;
  useLayoutEffect(() => {
    const isDropped = document.activeElement === document.body && focused !== document.body;
    if (isDropped && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  });
}

/** Names the browser's tab, and so its entry in the history. */
export function useTitle(...parts: (string | false | undefined)[]): void {
  const title = [...parts, "Picket"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}
