import type { ShortList } from "@picket/api";
import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { formatTime } from "../clock.ts";
import { useKeptFocus } from "../place.ts";

type CardProps = RenderableProps<{ title?: ComponentChildren; aside?: ComponentChildren }>;

export function Card({ title, aside, children }: CardProps): JSX.Element {
  return (
    <section class="card">
      {title && (
        <div class="heading">
          <h2>{title}</h2>
          {aside && <div class="muted">{aside}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

export type Tone = "bad" | "warn" | "good" | "none";

const TONES: Readonly<Record<string, Tone>> = { failing: "bad", error: "warn", stale: "warn", passing: "good" };

export const toneOf = (state: string): Tone => TONES[state] ?? "none";

/** The word carries the meaning, and colour only repeats it. */
export function Badge({ text, tone = toneOf(text) }: { text: string; tone?: Tone }): JSX.Element {
  return <span class={`badge ${tone}`}>{text}</span>;
}

/** A column is left out when its entry is false. `kind` holds classes of page.css, such as "number" or "prose". */
export type Column<Row> = readonly [heading: string, cell: (row: Row) => ComponentChildren, kind?: string] | false;

interface TableProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  /** What a row is about, so that the focus and a selection stay with it when rows come and go. */
  readonly keyOf: (row: Row) => string;
}

export function Table<Row>({ rows, columns, keyOf }: TableProps<Row>): JSX.Element {
  useKeptFocus();
  const shown = columns.filter((column) => column !== false);
  return (
    <table class="rows">
      <thead>
        <tr>
          {shown.map(([heading, , kind]) => (
            <th key={heading} class={kind} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {shown.map(([heading, cell, kind]) => (
              <td key={heading} class={kind} data-heading={heading}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Rows with no value are left out. */
export function Facts({ rows }: { rows: readonly (readonly [name: string, value: ComponentChildren])[] }): JSX.Element {
  const shown = rows.filter(([, value]) => value);
  return (
    <dl>
      {shown.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Time({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={at}>
      {formatTime(new Date(at))}
    </time>
  );
}

export const count = (total: number, noun: string): string =>
  `${total.toLocaleString()} ${noun}${total === 1 ? "" : "s"}`;

/** Says that a list was cut short, if it was. */
export function firstFew({ total, items }: ShortList<unknown>): string {
  return total > items.length ? `${items.length} of ${total.toLocaleString()}` : "";
}
