import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { afterLoading } from "../place.ts";
import { hrefOf, type Route } from "../route.ts";
import { Card } from "./layout.tsx";

export const PAGE_SIZE = 50;

type Props = RenderableProps<{
  route: Route;
  /** The parameter that holds its offset. */
  name?: string;
  total: number;
  /** How many rows the table in it has. */
  shown: number;
  title?: string;
  aside?: string;
  empty?: ComponentChildren;
}>;

/** A card for one page of a table, with links to the pages beside it. */
export function PagedTable({
  route,
  name = "offset",
  total,
  shown,
  title,
  aside,
  empty,
  children,
}: Props): JSX.Element {
  const { page, params } = route;
  const offset = Number(params[name] ?? 0);
  const hrefAt = (to: number): string => hrefOf(page, { ...params, [name]: to > 0 ? `${to}` : undefined });

  // A list may have shrunk since its link was shared, or while it is being read.
  const isPastEnd = shown === 0 && total > 0;
  useEffect(() => {
    if (isPastEnd && offset >= total) location.replace(hrefAt(Math.floor((total - 1) / PAGE_SIZE) * PAGE_SIZE));
  }, [isPastEnd, offset, total]);

  const turnedCard = useRef<Element | null>(null);
  useLayoutEffect(() => {
    const card = turnedCard.current;
    turnedCard.current = null;
    if (card) afterLoading(() => goToFirstRow(card));
  }, [offset]);
  const onTurn = ({ target }: MouseEvent): void => {
    turnedCard.current = (target as Element).closest(".card");
  };

  if (total === 0) return <>{empty && <p class="empty">{empty}</p>}</>;
  if (isPastEnd) return <p class="empty">Loading…</p>;
  const row = (number: number): string => Math.min(number, total).toLocaleString();
  return (
    <Card title={title} aside={aside}>
      {children}
      {(offset > 0 || total > PAGE_SIZE) && (
        <nav class="pager" aria-label="Pages">
          {offset > 0 && (
            <a key="previous" href={hrefAt(offset - PAGE_SIZE)} onClick={onTurn}>
              Previous
            </a>
          )}
          <span class="muted">{`${row(offset + 1)} to ${row(offset + PAGE_SIZE)} of ${row(total)}`}</span>
          {offset + PAGE_SIZE < total && (
            <a key="next" href={hrefAt(offset + PAGE_SIZE)} onClick={onTurn}>
              Next
            </a>
          )}
        </nav>
      )}
    </Card>
  );
}

function goToFirstRow(card: Element): void {
  card.scrollIntoView();
  card.querySelector<HTMLElement>("tbody a")?.focus({ preventScroll: true });
}
