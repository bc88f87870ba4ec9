import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@picket/testkit";
import MarkdownIt from "markdown-it";

/** A page's blocks in a language that the runner passes over, such as `yaml`, so that a test can put them to use. */
export function examplesIn(page: string, language: string): string[] {
  const tokens = new MarkdownIt({ html: true }).parse(readFileSync(join(ROOT, page), "utf8"), {});
  return tokens.filter(({ type, info }) => type === "fence" && info.trim() === language).map(({ content }) => content);
}
