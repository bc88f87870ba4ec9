import { expect, test } from "vitest";
import { Board } from "./board.ts";
import { conditionJudge } from "./checks/poll.ts";
import { cannotCheck, HEALTHY, problem, unconfirmed } from "./verdict.ts";

const ORIGIN = { source: "test", metrics: true };
const SPEC = { type: "T", reason: "Fine", message: "fine" };
const VERDICTS = { T: problem("Bad", "bad"), F: HEALTHY, U: cannotCheck("blind"), D: unconfirmed("doubt") };

function open(earlier = "") {
  const reports = [];
  const saved = earlier
    ? [{ ...SPEC, status: earlier, reason: earlier === "True" ? "Bad" : "Fine", transitionMs: 1 }]
    : [];
  const board = new Board(saved, { onReport: ({ reason }) => reports.push(reason), onTransition() {} });
  return { board, reports, status: () => board.conditions()[0].status[0] };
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
  const { board, reports, status } = open(earlier);
  const judge = conditionJudge(board.declareCondition(ORIGIN, SPEC, ["Bad"]), { failures: 3 });
  const seen = [...looks].map((look) => {
    judge(VERDICTS[look]);
    return status();
  });
  expect([seen.join(""), reports.join(" ")]).toEqual([statuses, events]);
});

test("a restored problem stands until every rule has looked, and keeps its transition time", () => {
  const { board, reports, status } = open("True");
  const [quick, slow] = ["Other", "Bad"].map((reason) => board.declareCondition(ORIGIN, SPEC, [reason]));
  quick.cast(HEALTHY);
  expect(status()).toBe("T");
  slow.cast(VERDICTS.T);
  quick.cast(problem("Other", "also bad"));
  expect(board.conditions()).toMatchObject([{ reason: "Bad", transitionMs: 1 }]);
  expect(reports).toEqual([]);
  slow.cast(HEALTHY);
  expect(board.gauges().map(({ reason, value }) => `${reason} ${value}`)).toEqual(["Fine 0", "Other 1", "Bad 0"]);
});

test("a monitor with metricsReporting off has no series", () => {
  const { board } = open();
  board.declareCondition({ source: "quiet", metrics: false }, SPEC, ["Bad"]).cast(VERDICTS.T);
  expect([board.counters(), board.gauges()]).toEqual([[], []]);
});
