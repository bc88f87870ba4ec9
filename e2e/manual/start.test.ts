import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@picket/testkit";
import { expect, test } from "vitest";
import { blocksOf } from "./testing/blocks.ts";
import { runPage } from "./testing/runner.ts";
import { inClone } from "./testing/tutorial.ts";

// They mostly wait, so they run side by side.
test("the README's demonstration and the tutorial do what they say", { timeout: 400_000 }, async () => {
  const readme = await inClone();
  const tutorial = await inClone();
  const hasOneIncident = async () => {
    const { incidents } = await (await fetch(`${readme.env.PICKET_SERVER}/api/v1/incidents`)).json();
    expect(incidents).toMatchObject([{ cause: { kind: "certificate" }, targetCount: 3, end: null }]);
  };
  await Promise.all([
    runPage("README.md", { ...readme, atEnd: hasOneIncident }),
    runPage("docs/tutorial.md", tutorial),
  ]);
});

test("the README installs with the commands of the task page, which a cluster runs", () => {
  const linesOf = (page) =>
    blocksOf(readFileSync(join(ROOT, page), "utf8")).map((block) => block.commands.trim().split("\n"));
  const install = linesOf("README.md").find((lines) => lines.some((line) => line.startsWith("helm install")));
  expect(linesOf("docs/tasks/install.md").flat()).toEqual(expect.arrayContaining(install));
});
