import { join } from "node:path";
import { runPicket, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { natsOf, quiet, startUp } from "../testing/up.ts";
import { smallDisk } from "./testing/disk.ts";

const FULL = /the disk under \S+ is full: Picket needs 1 MiB free/;

test("picket up probes on a small disk, says so when that is full, and goes on by itself once it is not", async () => {
  const disk = await smallDisk();
  const up = await startUp(join(disk.path, "state"));

  disk.fill();
  await expect.poll(up.readiness).toMatch(FULL);
  await expect
    .poll(async () => (await up.api("targets")).targets[0])
    .toMatchObject({ state: "stale", detail: expect.stringMatching(/is full|no room/) });
  expect((await runPicket(["status", "--server", up.url])).stdout).toMatch(FULL);
  expect(await runPicket(["doctor", "bus", "--server", up.url])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(FULL),
  });

  disk.free();
  await up.probesAnew();
  await up.ready();
  await expect.poll(async () => (await up.api("faults")).faults).toEqual([]);
});

test("on a full disk, picket up waits for nothing when it stops, and at its start says how much room it needs", async () => {
  const disk = await smallDisk();
  const dataDir = join(disk.path, "state");
  const up = await startUp(dataDir);
  disk.fill();
  await expect.poll(async () => (await up.api("targets")).counts.stale).toBe(1);

  const linesBefore = up.lines.length;
  expect(await up.stop()).toBe(0);
  expect(up.lines.slice(linesBefore).filter(({ msg, error }) => msg.includes("unsent") && error === "timeout")).toEqual(
    [],
  );
  expect(await runPicket(["up", "--data-dir", dataDir, "--listen", "127.0.0.1:0"], quiet())).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(FULL),
  });

  disk.free();
  await (await startUp(dataDir)).ready();
});

test("picket up replaces a NATS server that has frozen, and is not ready meanwhile", async () => {
  const up = await startUp(tempDir());
  const { pid } = natsOf(up);
  process.kill(pid, "SIGSTOP");
  await expect.poll(up.readiness).toMatch(/NATS cannot be reached| fails: /);
  await up.probesAnew();
  expect(natsOf(up).pid).not.toBe(pid);
  await up.ready();
});
