import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startSlack } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { runPage } from "./testing/runner.ts";
import { afterTutorial } from "./testing/tutorial.ts";

test("the tasks that go on from the tutorial do what they say", { timeout: 400_000 }, async () => {
  const { api, tellShop, options } = await afterTutorial();
  const { dir, replace } = options;
  const slack = await startSlack();
  replace.SLACK_URL = slack.url;

  await runPage("docs/tasks/get-paged.md", options);
  expect(JSON.stringify(slack.taken)).toContain("This is a test of the Receiver shop/on-call. Nothing is wrong.");

  await tellShop("break");
  const learnId = async () => {
    replace["02aa5d3ccd03"] = (await api("incidents")).incidents[0].id;
  };
  await runPage("docs/tasks/find-the-cause.md", { ...options, steps: { learnId } });

  await tellShop("mend");
  await runPage("docs/tasks/report-uptime.md", options);
  const report = JSON.parse(readFileSync(join(dir, "uptime.json"), "utf8"));
  expect(report.targets.map(({ budget }) => budget.objective.toFixed(3))).toEqual(["0.999", "0.999"]);
  expect(readFileSync(join(dir, "uptime.svg"), "utf8")).toMatch(/<svg.*\d%/s);

  await runPage("docs/tasks/plan-maintenance.md", options);
});
