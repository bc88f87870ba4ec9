import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runPicket, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { childrenOf, natsOf, quiet, startUp, storeFiles, survivorsOf } from "./testing/up.ts";

const secondUp = (dataDir) => runPicket(["up", "--data-dir", dataDir, "--listen", "127.0.0.1:0"], quiet());
const REFUSED = { code: 2, stderr: expect.stringContaining('is in use by another "picket up"') };

test("a data directory in use is refused under any name, and is free as soon as its user is killed", async () => {
  const dataDir = tempDir();
  const alias = join(tempDir(), "alias");
  symlinkSync(dataDir, alias);
  const first = await startUp(dataDir);
  expect(await secondUp(alias)).toMatchObject(REFUSED);
  await first.probesAnew();

  // Frozen with their whole groups, they can neither heed SIGTERM nor notice that their parent has gone.
  const parts = childrenOf(first.pid);
  for (const { pid } of parts) process.kill(-pid, "SIGSTOP");
  first.kill("SIGKILL");
  const next = await startUp(dataDir);
  expect(survivorsOf(parts)).toEqual([]);
  expect(next.log()).not.toContain("damaged");
}, 90_000);

test("a data directory that is removed is made and locked again, and NATS comes back in it", async () => {
  const dataDir = join(tempDir(), "state");
  const up = await startUp(dataDir);
  rmSync(dataDir, { recursive: true, maxRetries: 5 });
  await expect.poll(up.log).toContain("was removed, and past events and results with it");
  await up.probesAnew();
  expect(await secondUp(dataDir)).toMatchObject(REFUSED);

  const { pid } = natsOf(up);
  rmSync(dataDir, { recursive: true, maxRetries: 5 });
  process.kill(pid, "SIGKILL");
  await expect.poll(() => existsSync(join(dataDir, "nats/jetstream"))).toBe(true);
  await up.probesAnew();
}, 90_000);

test("after bytes were flipped in every block, probing resumes and the loss is reported", async () => {
  const dataDir = tempDir();
  await (await startUp(dataDir)).stop();
  for (const path of storeFiles(dataDir, /\.blk$/)) {
    const block = readFileSync(path);
    // The first record's sequence, and a byte of whichever record is in the middle.
    for (const at of block.length > 0 ? [9, block.length >> 1] : []) block[at] ^= 0xff;
    writeFileSync(path, block);
  }

  const up = await startUp(dataDir);
  const report = /the store was damaged, and \d+ bytes of messages are lost.*picket-results-default/;
  await expect.poll(up.log).toMatch(report);
  expect(readdirSync(join(dataDir, "damaged"))).toContain("picket-results-default-1.blk");
  await up.ready();
}, 90_000);
