export const code = (text: string): string => `\`${text}\``;

/** Keeps text from the code from being read as Markdown or HTML. */
export const prose = (text: string): string => text.replace(/[<$*]/g, "\\$&");

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A link to the heading that has this text. */
export function linkTo(heading: string, text = heading): string {
  const anchor = heading.toLowerCase().replace(/[^\w\- ]/g, "");
  return `[${text}](#${anchor.replaceAll(" ", "-")})`;
}

export function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heading, heading.map(() => "---"), ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`)
    .join("");
}

/** Joins headings, paragraphs and tables with a blank line between them. Empty ones are left out. */
export function blocks(...parts: readonly string[]): string {
  const filled = parts.map((part) => part.trim()).filter(Boolean);
  return `${filled.join("\n\n")}\n`;
}
