import { expect, test } from "vitest";
import { parse } from "yaml";
import { filesIn, readText } from "./generate/files.ts";

const PAGE = "docs/troubleshooting.md";
const rules = parse(readText("deploy/components/alerts/rules.yaml")).groups.flatMap((group) => group.rules);

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");

/** An entry names its alerts on the first line under its heading. */
const entries = [...readText(PAGE).matchAll(/^### (.*)\n\nAlerts?: (.*)/gm)].flatMap(([, heading, line]) =>
  line.match(/Picket\w+/g).map((alert) => ({ alert, anchor: anchorOf(heading) })),
);

test.each(rules)("$alert links to its one entry, as does its row in the table of alerts", ({ alert, annotations }) => {
  const anchors = entries.filter((entry) => entry.alert === alert).map(({ anchor }) => anchor);
  expect(anchors).toHaveLength(1);
  expect(annotations.runbook_url).toBe(`${PAGE}#${anchors[0]}`);
  expect(readText("docs/alerts.md")).toContain(`| [\`${alert}\`](troubleshooting.md#${anchors[0]}) |`);
});

test("the entries are for exactly the alerts that the rules and the recorder send", () => {
  const ofRecorder = filesIn("services/recorder/src/alerts", /(?<!\.test)\.ts$/).flatMap(
    (file) => readText(file).match(/(?<=")Picket[A-Z]\w+(?=")/g) ?? [],
  );
  const sent = new Set([...rules.map(({ alert }) => alert), ...ofRecorder]);
  expect(entries.map(({ alert }) => alert).sort()).toEqual([...sent].sort());
});
