import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../cli/src/main.ts";
import { filesIn, ROOT, readText, sourceFiles } from "./generate/files.ts";
import { anchorsOf, brokenLinks, linksOfPage, pagesNamedIn } from "./links.ts";

const PAGES = ["README.md", "CONTRIBUTING.md", ...filesIn("docs", /\.md$/)];
const { commands } = createProgram({ env: {}, version: "0" });

test.each(commands.map((command) => [command.name(), command]))("the help of %s has an example", (name, command) => {
  let text = "";
  command.configureOutput({ writeOut: (piece) => (text += piece) }).outputHelp();
  expect(text).toMatch(new RegExp(`Examples?:\\n(.*\\n)*? +.*picket ${name}\\b`));
});

test("the manual, the alerts and the dashboards name no metric that does not exist", () => {
  const namesIn = (files) => files.flatMap((file) => readText(file).match(/\bpicket_\w*[a-z]\b(?![(*])/g) ?? []);
  const known = new Set(namesIn(sourceFiles()));
  const used = namesIn([...PAGES, ...filesIn("deploy/components", /\.(json|yaml)$/)]);
  expect(used.filter((name) => !known.has(name) && !known.has(name.replace(/_(bucket|sum|count)$/, "")))).toEqual([]);
});

test("every link of the manual leads to a file, and to a heading in it", () => {
  const broken = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    brokenLinks(linksOfPage(page, readText(page))).map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("every page that code, manifests and messages name is there", () => {
  const folders = [
    ".ci",
    ".github",
    "bench",
    "cli",
    "deploy",
    "e2e",
    "examples",
    "packages",
    "proto",
    "scripts",
    "services",
  ];
  const files = [...folders.flatMap((folder) => filesIn(folder, /./)), ...PAGES]
    .filter((file) => !/\/(fixtures|\.turbo)\//.test(file))
    .filter((file) => statSync(join(ROOT, file)).isFile());
  const named = files.map((file) => ({ file, links: pagesNamedIn(readText(file)) }));
  expect(named.find(({ file }) => file === "cli/src/doctor/prometheus.ts").links).not.toEqual([]);
  expect(named.flatMap(({ file, links }) => brokenLinks(links).map((link) => `${file}: ${link}`))).toEqual([]);
});

test("the link check finds a missing file, image and heading, and passes over code and other sites", () => {
  const markdown = `[good](../README.md#try-it) [heading](../README.md#gone) ![image](gone.png) [file][named]
    \`[code](not-a-link.txt)\` [site](https://site.invalid/gone)\n\n[named]: gone.txt`;
  expect(brokenLinks(linksOfPage("docs/README.md", markdown))).toEqual([
    "README.md#gone",
    "docs/gone.png",
    "docs/gone.txt",
  ]);
  expect(anchorsOf("# `picket up`, again\n```sh\n# a comment\n```\n## Steps\n## Steps")).toEqual([
    "picket-up-again",
    "steps",
    "steps-1",
  ]);
});

test("the index lists every page", () => {
  const listed = linksOfPage("docs/README.md", readText("docs/README.md")).map(({ path }) => path);
  const pages = filesIn("docs", /\.(md|json)$/).filter((page) => page !== "docs/README.md");
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});

test("a test runs the README, the tutorial and every task page", () => {
  const tests = filesIn("e2e/manual", /\.test\.ts$/).map(readText);
  const isRun = (page) => tests.some((text) => text.includes(`"${page}"`));
  expect(["README.md", "docs/tutorial.md", ...filesIn("docs/tasks", /\.md$/)].filter((page) => !isRun(page))).toEqual(
    [],
  );
});
