// Finds the links of the manual, and those that lead nowhere.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { ROOT, readText } from "./generate/files.ts";

/** A file, by its path from the repository's root, and perhaps a heading in it. */
export interface ManualLink {
  readonly path: string;
  readonly anchor: string | undefined;
}

const parse = (markdown: string) => new MarkdownIt({ html: true }).parse(markdown, {});

/** The links and images of a page that stay in the repository. */
export function linksOfPage(page: string, markdown: string): ManualLink[] {
  return parse(markdown)
    .flatMap((token) => token.children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((address) => !/^[a-z]+:/.test(address))
    .map((address) => {
      const [path, anchor] = decodeURI(address).split("#");
      return { path: path ? join(dirname(page), path) : page, anchor };
    });
}

/** The pages that a comment, a message or a manifest names by their path. */
export function pagesNamedIn(text: string): ManualLink[] {
  return [...text.matchAll(/\b(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g)].map(([, path = "", anchor]) => ({ path, anchor }));
}

/** The anchors that GitHub gives the headings of a page. A repeated heading gets a number. */
export function anchorsOf(markdown: string): string[] {
  const tokens = parse(markdown);
  const slugs = tokens
    .filter((_, index) => tokens[index - 1]?.type === "heading_open")
    .map((title) => (title.children ?? []).map((part) => part.content).join(""))
    .map((title) => title.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, ""))
    .map((title) => title.replaceAll(" ", "-"));
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

/** Each link that leads to no file, or to no heading of a page, as `PATH#ANCHOR`. */
export function brokenLinks(links: readonly ManualLink[]): string[] {
  const leadsSomewhere = ({ path, anchor }: ManualLink): boolean =>
    existsSync(join(ROOT, path)) && (!anchor || !path.endsWith(".md") || anchorsOf(readText(path)).includes(anchor));
  return links.filter((link) => !leadsSomewhere(link)).map(({ path, anchor }) => (anchor ? `${path}#${anchor}` : path));
}
