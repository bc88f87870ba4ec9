import { expect, test } from "vitest";
import { compileLayout } from "./go-time.ts";

const NOW = new Date(2027, 0, 2, 12).getTime();
const local = (...parts) => Reflect.construct(Date, parts).getTime();

test.each([
  ["Jan _2 15:04:05", "Jan  2 03:04:05", local(2027, 0, 2, 3, 4, 5)],
  ["Jan _2 15:04:05", "Dec 31 23:59:59", local(2026, 11, 31, 23, 59, 59)],
  ["Jan _2 15:04:05", "Jan 02 03:04:05.250", local(2027, 0, 2, 3, 4, 5, 250)],
  ["2006-01-02T15:04:05.999999999-07:00", "2026-03-04T05:06:07.5+05:30", Date.parse("2026-03-04T05:06:07.5+05:30")],
  ["2006-01-02T15:04:05.999999999-07:00", "2026-03-04T05:06:07Z", Date.parse("2026-03-04T05:06:07Z")],
  ["2006-01-02 15:04:05,000 Z0700", "2026-03-04 05:06:07,100 -0330", Date.parse("2026-03-04T05:06:07.1-03:30")],
  ["Mon, 02 Jan 06 3:04PM MST", "Wed, 04 Mar 26 12:06AM UTC", Date.parse("2026-03-04T00:06:00Z")],
  ["Monday January 2 2006", "Wednesday March 4 2026", local(2026, 2, 4)],
  ["0102 15:04:05.000000", "0101 05:06:07.125000", local(2027, 0, 1, 5, 6, 7, 125)],
  ["[20060102150405]", "[20260304050607]", local(2026, 2, 4, 5, 6, 7)],
  ["Jan _2 15:04:05", "Foo  2 03:04:05", undefined],
  ["Jan _2 15:04:05", "Jan  2 25:04:05", undefined],
  ["2006-01-02", "2026-13-01", undefined],
])("%s reads %s", (layout, text, expected) => {
  expect(compileLayout(layout)(text, NOW)).toBe(expected);
});

test("a layout in another language's notation is refused", () => {
  expect(() => compileLayout("%Y-%m-%d")).toThrow("must be a Go time layout");
});
