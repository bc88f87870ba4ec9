// Usage: node scripts/test.mjs local|peers|cluster [VITEST ARGUMENTS...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, run, runOrExit, setUp, tool } from "./setup.mjs";

const [project, ...filters] = process.argv.slice(2);
const vitest = [tool("vitest"), "run", "--project", project, ...filters];

async function testInCluster() {
  const cluster = join(root, "e2e/lab/cluster");
  await runOrExit(cluster, ["install"]);
  const dir = mkdtempSync(join(tmpdir(), "picket-lab-"));
  let code = await run(cluster, ["up", dir, "--node"]);
  if (code === 0) code = await run(cluster, ["run", dir, ...vitest], { env: { ...process.env, LAB_DIR: dir } });
  const downCode = await run(cluster, ["down", dir]);
  if (code === 0 && downCode === 0) rmSync(dir, { recursive: true });
  else console.error(`The cluster's logs are in ${dir}/logs`);
  return code || downCode;
}

await setUp();
// Fetched once, here: test files run in parallel, and the cluster's network has no way out.
const programs = project === "local" ? [] : ["prometheus", "promtool", "blackbox-exporter"];
await runOrExit(process.execPath, ["packages/testkit/dist/fetch-programs.mjs", "nats-server", ...programs]);
process.exitCode = project === "cluster" ? await testInCluster() : await run(vitest[0], vitest.slice(1));
