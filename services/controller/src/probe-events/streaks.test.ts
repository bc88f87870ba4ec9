import { expect, test } from "vitest";
import { Streaks } from "./streaks.ts";

const VERDICTS = { "+": "success", "-": "failure", "?": "not_measured", "!": "rejected" };
const check = (specHash) => ({ owner: { name: "web" }, task: { target: "http://a", params: {} }, specHash, quorum: 0 });
const result = (sign, slotMs, specHash = "1") => ({
  run: { check: "a", specHash, slotMs },
  verdict: VERDICTS[sign],
  reason: "status",
  detail: "503",
});

function following(threshold) {
  const streaks = new Streaks(threshold);
  streaks.setCheck("a", check("1"));
  return streaks;
}

test.each([
  ["+++++", "....."],
  ["-----", "..F.."],
  ["--+--+", "......"],
  ["-?!-?-", ".....F"],
  ["---++-+++", "..F.....P"],
])("at a threshold of 3, the results %s are told as %s", (signs, told) => {
  const streaks = following(3);
  const turns = [...signs].map((sign, at) => streaks.add(result(sign, at + 1)));
  expect(turns.map((turn) => (turn ? "PF"[Number(turn.failing)] : ".")).join("")).toBe(told);
});

test("repeats and results of an older version do not count, and a mend is a recovery", () => {
  const streaks = following(2);
  expect([result("-", 1), result("-", 1), result("-", 2, "0")].map((one) => streaks.add(one))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(streaks.add(result("-", 3)).text).toBe("http://a (status: 503)");
  streaks.setCheck("a", check("2"));
  expect([4, 5].map((slot) => streaks.add(result("+", slot, "2"))?.failing)).toEqual([undefined, false]);
});
