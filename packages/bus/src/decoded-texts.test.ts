import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { picket } from "@picket/proto/problems";
import { expect, test } from "vitest";

const { ProblemCounter } = picket.v1;
const encode = (reason) => Buffer.from(ProblemCounter.encode({ reason }).finish());

test.for(["", "OOMKilling", "\uFEFFa mark first", "größer als 2 €, 🔥".repeat(9)])("%j is read as written", (text) => {
  expect(ProblemCounter.decode(encode(text)).reason).toBe(text);
});

test("a text that is not UTF-8 is refused", () => {
  expect(() => ProblemCounter.decode(encode("abc").fill(0xff, 3, 4))).toThrow(TypeError);
});

test("a decoded text takes little more memory than its characters", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const heapBytes = () => {
    collect();
    return process.memoryUsage().heapUsed;
  };
  const bytes = encode("http://127.1.0.1:8080/");
  const before = heapBytes();
  const texts = Array.from({ length: 100_000 }, () => ProblemCounter.decode(bytes).reason);
  expect((heapBytes() - before) / texts.length).toBeLessThan(100);
});
