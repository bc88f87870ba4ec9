import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { freePort, tempDir } from "@picket/testkit";
import { programPath } from "@picket/testkit/programs";
import { test } from "vitest";
import { runPage } from "./testing/runner.ts";
import { afterTutorial } from "./testing/tutorial.ts";

test("Prometheus scrapes Picket as the task page says", { timeout: 200_000 }, async () => {
  const { options } = await afterTutorial();
  const bin = tempDir();
  for (const name of ["prometheus", "promtool"]) symlinkSync(await programPath(name), join(bin, name));
  await runPage("docs/tasks/scrape-with-prometheus.md", {
    ...options,
    env: { ...options.env, PATH: `${bin}:${process.env.PATH}` },
    replace: { ...options.replace, "127.0.0.1:9090": `127.0.0.1:${await freePort()}` },
  });
});
