import MarkdownIt from "markdown-it";

/** A command of a page, or output that a command in the background prints later. */
export interface Block {
  /** Where it starts in the page. */
  readonly line: number;
  /** Empty if the block only waits for `printedBy`. */
  readonly commands: string;
  expected: string | undefined;
  /** The test's own functions to call first. */
  readonly steps: string[];
  isBackground: boolean;
  fails: boolean;
  hasExactNumbers: boolean;
  notRunBecause: string | undefined;
  /** A part of the background command that prints `expected`. */
  printedBy: string | undefined;
}

/** Commands under these names would escape the test. */
const OTHER_SHELLS = ["bash", "shell", "zsh", "console"];

function applyDirective(block: Block, directive: string): void {
  const [, keyword, argument] = /^(step|not run, because|printed by) (.+)$/s.exec(directive) ?? [];
  if (directive === "background") block.isBackground = true;
  else if (directive === "fails") block.fails = true;
  else if (directive === "exact numbers") block.hasExactNumbers = true;
  else if (keyword === "step") block.steps.push(argument);
  else if (keyword === "not run, because") block.notRunBecause = argument;
  else if (keyword === "printed by") block.printedBy = argument;
  else throw new Error(`line ${block.line}: "test: ${directive}" is no directive`);
}

function createBlock(line: number, commands: string): Block {
  return {
    line,
    commands,
    expected: undefined,
    steps: [],
    isBackground: false,
    fails: false,
    hasExactNumbers: false,
    notRunBecause: undefined,
    printedBy: undefined,
  };
}

/** The blocks of a page, in order. Prose may stand between a command and its output, but a heading may not. */
export function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = [];
  const directives: string[] = [];
  let awaitsOutput: Block | undefined;

  for (const token of new MarkdownIt({ html: true }).parse(markdown, {})) {
    const line = (token.map?.[0] ?? 0) + 1;
    const language = token.type === "fence" ? token.info.trim() : undefined;
    if (token.type === "html_block") {
      directives.push(...[...token.content.matchAll(/<!--\s*test:\s*(.*?)\s*-->/gs)].map((match) => match[1]));
      continue;
    }
    if (token.type === "inline" && token.children?.some(isDirective))
      throw new Error(`line ${line}: a directive needs a line of its own`);
    if (OTHER_SHELLS.includes(language)) throw new Error(`line ${line}: write sh, not ${language}`);
    if (token.type === "heading_open") awaitsOutput = undefined;

    const isLaterOutput = language === "text" && directives.some((directive) => directive.startsWith("printed by "));
    if (language === "sh" || isLaterOutput) {
      const block = createBlock(line, isLaterOutput ? "" : token.content);
      for (const directive of directives.splice(0)) applyDirective(block, directive);
      blocks.push(block);
      awaitsOutput = block;
    }
    if (language === "text" && awaitsOutput) {
      awaitsOutput.expected = token.content;
      awaitsOutput = undefined;
    }
    if (directives.length > 0) break;
  }
  if (directives.length > 0) throw new Error(`"test: ${directives[0]}" does not stand right before an sh block`);
  return blocks;
}

function isDirective(token: { type: string; content: string }): boolean {
  return token.type === "html_inline" && /^<!--\s*test:/.test(token.content);
}
