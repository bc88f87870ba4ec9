import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startChild } from "@picket/programs";
import { cleanUp, tempDir } from "@picket/testkit";
import { expect } from "vitest";

const DISK_BYTES = 16 * 2 ** 20;

/** A tmpfs of 16 MiB in a mount namespace of its own, reached through the process that holds it. Needs no root. */
export async function smallDisk() {
  const dir = tempDir();
  const script = `mount -t tmpfs -o size=${DISK_BYTES} tmpfs "$0" && echo mounted && exec sleep 600`;
  const path = await new Promise<string>((resolve, reject) => {
    const holder = startChild(["unshare", "--map-root-user", "--mount", "sh", "-c", script, dir], (line) =>
      line === "mounted" ? resolve(`/proc/${holder.pid}/root${dir}`) : reject(new Error(line)),
    );
    cleanUp(() => holder.stop());
  });
  const filler = join(path, "filler");
  return {
    path,
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES))).toThrow(/ENOSPC/),
    free: () => rmSync(filler),
  };
}
