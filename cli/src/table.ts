import stringWidth from "fast-string-width";
import type { Paint } from "./colours.ts";

/** Shows control characters as escapes, so that text from users and targets cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** A printable line for each text that is not empty. */
export function lines(...texts: (string | false | undefined)[]): string {
  return texts.map((text) => (text ? `${printable(text)}\n` : "")).join("");
}

export function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join("\n");
}

/** Columns aligned as kubectl aligns them. `states` is the column to colour. */
export function formatTable(rows: readonly (readonly string[])[], states?: { column: number; paint: Paint }): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number): string =>
    (column === states?.column ? states.paint(cell) : cell) + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  return cells.map((row) => `${row.map(pad).join("   ").trimEnd()}\n`).join("");
}
