import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startChild } from "@picket/programs";
import { cleanUp, startNats, tempDir, valueIn } from "@picket/testkit";
import { expect, test } from "vitest";
import { RECOVERY, startDrill } from "./testing/drill.ts";

const DISK_BYTES = 16 * 2 ** 20;

/** A tmpfs in a mount namespace of its own, reached through the process that holds it. Needs no root. */
function smallDisk() {
  const dir = tempDir();
  const script = `mount -t tmpfs -o size=${DISK_BYTES} tmpfs "$0" && echo mounted && exec sleep 600`;
  return new Promise((resolve, reject) => {
    const holder = startChild(["unshare", "--map-root-user", "--mount", "sh", "-c", script, dir], (line) =>
      line === "mounted" ? resolve(`/proc/${holder.pid}/root${dir}`) : reject(new Error(line)),
    );
    cleanUp(() => holder.stop());
  });
}

test("the platform survives a NATS server that is restarted, wiped, purged or frozen", async () => {
  const nats = await startNats();
  const drill = await startDrill(nats);
  const meanwhile = () => Promise.all([drill.allStale(), drill.noUsage()]);

  await drill.survive("NATS killed", { begin: () => nats.stop(), meanwhile, end: () => nats.start() });
  await drill.survive("NATS restarted at once", { begin: () => nats.stop("SIGINT"), end: () => nats.start() });
  await drill.survive("NATS wiped", { begin: () => nats.stop(), end: () => nats.start({ wipe: true }) });
  await drill.survive("every stream purged, and metrics-api restarted", {
    async begin() {
      const { streams } = drill.bus.link.jsm;
      for await (const stream of streams.names()) await streams.purge(stream);
      await drill.services["metrics-api"].stop();
    },
    end: () => drill.start("metrics-api"),
  });
  await drill.survive("NATS frozen", {
    begin: () => nats.signal("SIGSTOP"),
    meanwhile: async () => {
      await meanwhile();
      await expect
        .poll(async () => valueIn(await drill.metrics("metrics-api"), "picket_bus_connected"), RECOVERY)
        .toBe(0);
    },
    end: () => nats.signal("SIGCONT"),
  });
});

test("the platform survives a full disk under NATS", async () => {
  const disk = await smallDisk();
  const nats = await startNats({ storeDir: join(disk, "store"), config: "jetstream { max_file_store: 2GB }" });
  const drill = await startDrill(nats);
  const { version } = drill.bus.link.nc.info;
  const filler = join(disk, "filler");

  await drill.survive("a full disk", {
    begin: () => expect(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES))).toThrow(/ENOSPC/),
    meanwhile: drill.allStale,
    async end() {
      rmSync(filler);
      // 2.10 goes on by itself. After a failed write 2.9 hangs, and 2.15 refuses more, until they are restarted.
      if (version.startsWith("2.10.")) return;
      await nats.stop();
      await nats.start();
    },
  });
});
