import { picket } from "@picket/proto/stats";
import fc from "fast-check";
import { expect, test } from "vitest";
import { keepCounters } from "./reading-counters.ts";

const { Reading } = picket.v1;
const encode = (reading) => Buffer.from(Reading.encode(reading).finish());
const numbers = (names) => Object.fromEntries(names.split(" ").map((name) => [name, fc.nat()]));
const only = (object, names) => object && Object.fromEntries(names.split(" ").map((name) => [name, object[name]]));

function countersOf(encoded) {
  const bytes = Buffer.concat(encoded);
  let total = 0;
  const ends = keepCounters(
    bytes,
    encoded.map(({ length }) => (total += length)),
  );
  return ends.map((end, at) => bytes.subarray(ends[at - 1] ?? 0, end));
}

test("the counters of any readings stay, and the rest goes", () => {
  const pressure = fc.option(fc.record(numbers("someSeconds fullSeconds")));
  const traffic = "receiveBytes receivePackets transmitBytes transmitPackets";
  const cpu = "usageSeconds periods throttledPeriods throttledSeconds";
  const reading = fc.record({
    ...numbers("monotonicMs oomKills tasks"),
    cpu: fc.option(fc.record(numbers(`${cpu} userSeconds quotaUs`))),
    memory: fc.record(numbers("usageBytes workingSetBytes")),
    cpuPressure: pressure,
    memoryPressure: pressure,
    ioPressure: pressure,
    disks: fc.array(fc.record({ device: fc.string(), ...numbers("readBytes writtenBytes reads") })),
    interfaces: fc.array(fc.record({ name: fc.string(), ...numbers(`${traffic} receiveDrops`) })),
  });
  const expected = (one) => ({
    ...only(one, "monotonicMs cpuPressure memoryPressure ioPressure"),
    cpu: only(one.cpu, cpu),
    disks: one.disks.map((disk) => only(disk, "device readBytes writtenBytes")),
    interfaces: one.interfaces.map((link) => only(link, `name ${traffic}`)),
  });
  const property = fc.property(fc.array(reading), (readings) => {
    expect(countersOf(readings.map(encode))).toEqual(readings.map(expected).map(encode));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a disk with a long name stays whole", () => {
  const long = encode({ disks: [{ device: "d".repeat(200), readBytes: 1, reads: 2 }] });
  expect(countersOf([long])).toEqual([long]);
});

test("a malformed reading spoils no other", () => {
  const good = encode({ monotonicMs: 5, cpu: { usageSeconds: 1 } });
  const property = fc.property(fc.uint8Array(), (junk) => {
    const [first, , last] = countersOf([good, Buffer.from(junk), good]);
    expect([first, last]).toEqual([good, good]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
