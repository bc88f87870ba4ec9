import { expect, test } from "vitest";
import { cannotCheck, HEALTHY, problem, unconfirmed } from "./observation.ts";
import { conditionRecorder } from "./poll.ts";
import { ProblemRegistry } from "./registry.ts";

const ORIGIN = { source: "test", metrics: true };
const SPEC = { type: "T", reason: "Fine", message: "fine" };
const OBSERVATIONS = { T: problem("Bad", "bad"), F: HEALTHY, U: cannotCheck("blind"), D: unconfirmed("doubt") };

function open(earlier = "") {
  const reports = [];
  const saved = earlier
    ? [{ ...SPEC, status: earlier, reason: earlier === "True" ? "Bad" : "Fine", transitionMs: 1 }]
    : [];
  const problems = new ProblemRegistry(saved, { onReport: ({ reason }) => reports.push(reason), onTransition() {} });
  return { problems, reports, status: () => problems.conditions()[0].status[0] };
}

test.each([
  ["", "FTTFTTTTF", "FFFFFFTTF", "Bad Fine"],
  ["", "TTT", "UUT", "Bad"],
  ["", "UF", "UF", ""],
  ["", "FUUF", "FUUF", "CannotCheck Fine"],
  ["", "FTTTUTTF", "FFFTUUUF", "Bad CannotCheck Fine"],
  ["True", "TF", "TF", "Fine"],
  ["True", "DDT", "TTT", ""],
  ["False", "DF", "FF", ""],
  ["False", "TTT", "FFT", "Bad"],
])("after %j, the looks %s give %s and the events %j", (earlier, looks, statuses, events) => {
  const { problems, reports, status } = open(earlier);
  const record = conditionRecorder(problems.declareCondition(ORIGIN, SPEC, ["Bad"]), { failures: 3 });
  const seen = [...looks].map((look) => {
    record(OBSERVATIONS[look]);
    return status();
  });
  expect([seen.join(""), reports.join(" ")]).toEqual([statuses, events]);
});

test("a restored problem stands until every rule has looked, and keeps its transition time", () => {
  const { problems, reports, status } = open("True");
  const quick = problems.declareCondition(ORIGIN, SPEC, ["Other"]);
  const slow = problems.declareCondition(ORIGIN, SPEC, ["Bad"]);
  quick.write(HEALTHY);
  expect(status()).toBe("T");
  slow.write(OBSERVATIONS.T);
  quick.write(problem("Other", "also bad"));
  expect(problems.conditions()).toMatchObject([{ reason: "Bad", transitionMs: 1 }]);
  expect(reports).toEqual([]);
  slow.write(HEALTHY);
  expect(problems.gauges().map(({ reason, value }) => `${reason} ${value}`)).toEqual(["Fine 0", "Other 1", "Bad 0"]);
});

test("a monitor with metricsReporting off has no series", () => {
  const { problems } = open();
  problems.declareCondition({ source: "quiet", metrics: false }, SPEC, ["Bad"]).write(OBSERVATIONS.T);
  expect([problems.counters(), problems.gauges()]).toEqual([[], []]);
});

test("an event says what changed, and a recovery says from what", () => {
  const messages = [];
  const problems = new ProblemRegistry([], { onReport: ({ message }) => messages.push(message), onTransition() {} });
  const writer = problems.declareCondition(ORIGIN, SPEC, ["Bad"]);
  for (const look of "TFUF") writer.write(OBSERVATIONS[look]);
  expect(messages).toEqual([
    "Node condition T became True: bad",
    "Node condition T recovered from Bad: bad",
    "Node condition T became Unknown: blind",
    "Node condition T could be checked again, and was absent",
  ]);
});
