import fc from "fast-check";
import { expect, test } from "vitest";
import { correctOffset } from "./clock.ts";
import { decodeToken, encodeToken, parseNatsUrl } from "./index.ts";

test("any name becomes one safe token, and comes back", () => {
  const name = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: fc.constantFrom("_", "2", "e", ".", "*", ">", " ") }),
  );
  const comesBack = fc.property(name, (text) => {
    expect(encodeToken(text)).toMatch(/^[\w-]+$/);
    expect(decodeToken(encodeToken(text))).toBe(text);
  });
  fc.assert(comesBack, { seed: 1, numRuns: 300 });
  expect(encodeToken("node-1.eu")).toBe("node-1_2eeu");
});

test.each([
  ["nats.test", { servers: ["nats.test:4222"], tls: false }],
  ["tls://a.test:1, [::1]:2", { servers: ["a.test:1", "[::1]:2"], tls: true }],
  ["nats://me:p%40ss@a.test", { servers: ["a.test:4222"], tls: false, credentials: { user: "me", pass: "p@ss" } }],
  ["nats://t0ken@a.test", { servers: ["a.test:4222"], tls: false, credentials: { token: "t0ken" } }],
  ["http://a.test", undefined],
  ["", undefined],
])("the URL %j", (text, expected) => {
  expect(parseNatsUrl(text)).toEqual(expected);
});

test("the clock keeps a good estimate through a slow round trip, and follows a step", () => {
  const first = correctOffset(undefined, 100, 102, 5101);
  expect(first).toBe(5000);
  expect(correctOffset(first, 200, 3200, 8190)).toBe(5000);
  expect(correctOffset(first, 300, 302, 65_301)).toBe(64_999);
});
