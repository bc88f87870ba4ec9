import { expect, test } from "vitest";
import { WriteQueue } from "./queue.ts";
import { Rounds } from "./rounds.ts";
import { decodeWrite } from "./testing/decode.ts";

function setUp({ ofReplica = false, countsFromZero = false } = {}) {
  let pieces = [];
  const rounds = new Rounds(() => [{ source: () => pieces, ofReplica }], { countsFromZero });
  return async (text, { nowMs = 1000, withReplicaCounters = true } = {}) => {
    pieces = [text].flat();
    return (await rounds.take({ nowMs, withReplicaCounters })).flatMap(({ body }) => decodeWrite(body));
  };
}

const valuesOf = (samples) => samples.map(({ value }) => value);

test("labels are sorted and unescaped, empty ones are left out, and a line may come in pieces", async () => {
  const samples = await setUp()(['a{z="} \\"\\\\",Z="1\\n2",e="",b="é"', Buffer.from("} -Inf\nb NaN\nc{} 0\n")]);
  expect(samples).toMatchObject([
    { name: "a", labels: { z: '} "\\', Z: "1\n2", b: "é" }, order: ["Z", "__name__", "b", "z"], value: -Infinity },
    { name: "b", order: ["__name__"], value: Number.NaN },
    { name: "c", order: ["__name__"], value: 0 },
  ]);
});

test("only a series that has ended is marked stale, once, wherever it was among thousands", async () => {
  const take = setUp();
  const lines = Array.from({ length: 5000 }, (_, n) => `a{n="${n}",job="j"} 1\n`);
  await take(lines);
  const reordered = lines.toSpliced(4321, 1).with(0, 'a{job="j",n="0",none=""} 1\n');
  const staleIn = (samples) => samples.filter(({ value }) => value === "stale");
  expect(staleIn(await take(reordered))).toMatchObject([{ name: "a", labels: { n: "4321", job: "j" } }]);
  expect(staleIn(await take(reordered))).toEqual([]);
});

test("times rise when the clock is set back", async () => {
  const take = setUp();
  await take("a 1\n", { nowMs: 5000 });
  expect(await take("a 1\n", { nowMs: 2000 })).toMatchObject([{ timestampMs: 5001 }]);
});

test("a replica's counters start at 0 when it takes over, and pause while its Lease is in doubt", async () => {
  const take = setUp({ ofReplica: true, countsFromZero: true });
  const text = (count) => `# TYPE a_total counter\na_total ${count}\n# TYPE b gauge\nb ${count}\n`;
  expect(valuesOf(await take(text(70)))).toEqual([0, 70]);
  expect(valuesOf(await take(text(75), { withReplicaCounters: false }))).toEqual(["stale", 75]);
  expect(valuesOf(await take(text(80)))).toEqual([10, 80]);
  expect(valuesOf(await take(text(2)))).toEqual([2, 2]);
});

test("a full queue drops the oldest samples before any stale marker, and never mixes rounds", () => {
  const batch = (timestampMs, isStaleMarkers = false) => ({
    body: new Uint8Array(10),
    samples: 7,
    timestampMs,
    isStaleMarkers,
  });
  const queue = new WriteQueue(30);
  expect(queue.add([batch(1, true), batch(1)])).toBe(0);
  expect(queue.add([batch(2), batch(2)])).toBe(7);
  expect(queue.oldest(4)).toEqual([batch(1, true)]);
  expect(queue.samples).toBe(21);
});
