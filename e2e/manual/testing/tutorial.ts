import { cpSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { startChild } from "@picket/programs";
import { cleanUp, freePort, ROOT, startPicket, tempDir } from "@picket/testkit";
import { expect } from "vitest";
import { quiet } from "../../testing/up.ts";
import { blocksOf } from "./blocks.ts";
import { type PageOptions, withOwnPort } from "./runner.ts";

const MADE_FOLDERS = ["node_modules", "dist", ".git", ".turbo"];
const SHOP = "127.0.0.1:9780";
const PICKET_ADDRESS = "127.0.0.1:9720";

/**
 * Options for a page that is followed in a fresh clone, and builds there. A build in the repository itself would take the
 * command away from the other tests. The clone shares the installed packages, so that it needs no registry.
 */
export async function inClone(): Promise<PageOptions> {
  const dir = tempDir();
  cpSync(ROOT, dir, { recursive: true, filter: (path) => !MADE_FOLDERS.includes(basename(path)) });
  symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"));
  // With a lock file that looks newer than the packages, the build would install them again.
  utimesSync(join(dir, "package-lock.json"), 0, 0);
  const options = await withOwnPort({
    dir,
    env: { npm_config_offline: "true", npm_config_update_notifier: "false" },
    replace: { [SHOP]: `127.0.0.1:${await freePort()}` },
    timeoutMs: 180_000,
  });
  const examples = join(dir, "examples/probes/picket.yaml");
  writeFileSync(examples, readFileSync(examples, "utf8").replaceAll(PICKET_ADDRESS, options.replace[PICKET_ADDRESS]));
  return options;
}

/** What the tutorial leaves running, for the tasks that go on from it: the shop, and `picket up` with the tutorial's Probe. */
export async function afterTutorial() {
  const shop = `127.0.0.1:${await freePort()}`;
  const shopLines = [];
  const child = startChild([process.execPath, join(ROOT, "examples/shop.mjs"), shop], (line) => shopLines.push(line));
  cleanUp(() => child.stop());
  await expect.poll(() => shopLines).toEqual([`The shop is open at http://${shop}/`]);

  const { commands } = blocksOf(readFileSync(join(ROOT, "docs/tutorial.md"), "utf8")).find((block) =>
    block.commands.includes("kind: Probe\n"),
  );
  const [, probe] = /<<'EOF'\n(.*)\nEOF/s.exec(commands);
  const dir = tempDir({ "my-probes/web.yaml": probe.replaceAll(SHOP, shop) });
  const up = await startPicket(["up", "--probes", join(dir, "my-probes")], quiet());
  const api = async (path) => (await fetch(`${up.url}/api/v1/${path}`)).json();
  await expect.poll(() => api("targets"), { timeout: 60_000 }).toMatchObject({ counts: { passing: 2 } });
  return {
    api,
    tellShop: (order) => fetch(`http://${shop}/${order}`, { method: "POST" }),
    options: { dir, env: { PICKET_SERVER: up.url }, replace: { [SHOP]: shop, [PICKET_ADDRESS]: new URL(up.url).host } },
  };
}
