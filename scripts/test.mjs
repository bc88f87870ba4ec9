// Usage: node scripts/test.mjs TIER [VITEST ARGUMENTS...]
// A tier is a project of vitest.config.ts, or "slow", or "lanes".
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, run, runOrExit, setUp, tool, turbo } from "./setup.mjs";

/** The tiers of which CI runs only a part, or nothing. */
const SLOW_TIERS = ["faults", "overlays", "nodes", "many-nodes", "upgrades", "vm", "etcd", "image", "manual"];

/** The longest files of the cluster tier. They run in the second lane, so that both end together. */
const LONG_CLUSTER_FILES = ["single.cluster", "package.cluster"];

/** What CI runs of the tiers that mostly wait. The lanes run side by side, and each runs its jobs in turn. */
const LANES = [
  [["cluster", ...LONG_CLUSTER_FILES.map((name) => `--exclude=**/${name}.test.ts`)]],
  [
    // A fault test for each promise. docs/faults.md says which holds which.
    ["faults", "services.fault", "messages.fault", "up.fault"],
    ["overlays", "controller.overlay"],
    ["overlays", "teams.overlay"],
    ["etcd", "install.etcd"],
    ["cluster", ...LONG_CLUSTER_FILES],
  ],
];

const lab = (name) => join(root, "e2e/lab", name);
const fetchPrograms = (...names) => runOrExit(tool("tsx"), ["packages/testkit/src/fetch-programs.ts", ...names]);

function isSelected(file, filters) {
  const fileFilters = filters.filter((filter) => !filter.startsWith("-"));
  return fileFilters.length === 0 || fileFilters.some((filter) => file.includes(filter));
}

/** Runs a command inside a fresh cluster, which is then taken down. */
async function inCluster(command, upFlags) {
  const dir = mkdtempSync(join(tmpdir(), "picket-lab-"));
  let code = await run(lab("cluster"), ["up", dir, ...upFlags]);
  if (code === 0) code = await run(lab("cluster"), ["run", dir, ...command], { env: { ...process.env, LAB_DIR: dir } });
  const downCode = await run(lab("cluster"), ["down", dir]);
  if (code === 0 && downCode === 0) rmSync(dir, { recursive: true });
  else console.error(`The cluster's logs are in ${dir}/logs`);
  return code || downCode;
}

/** Runs a command beside a fresh virtual machine, which has Picket's image and is then switched off. */
async function besideVm([command, ...args]) {
  await runOrExit(lab("vm"), ["install"]);
  const dir = mkdtempSync(join(tmpdir(), "picket-vm-"));
  // The machine needs no NATS, so any program will do for that image.
  await runOrExit(lab("images"), ["build", dir, "/bin/true"]);
  let code = await run(lab("vm"), ["up", dir, join(dir, "picket.tar")]);
  if (code === 0) code = await run(command, args, { env: { ...process.env, VM_DIR: dir } });
  const downCode = await run(lab("vm"), ["down", dir]);
  if (code === 0 && downCode === 0) rmSync(dir, { recursive: true });
  else console.error(`The machine's logs are in ${dir}/logs`);
  return code || downCode;
}

/** Each file gets a machine of its own, since one breaks what the other expects to be sound. */
async function eachBesideVm(filters) {
  const flags = filters.filter((filter) => filter.startsWith("-"));
  const files = readdirSync(join(root, "e2e/vm")).filter((name) => name.endsWith(".vm.test.ts"));
  const selected = files.map((name) => `e2e/vm/${name}`).filter((file) => isSelected(file, filters));
  if (selected.length === 0) console.error("No file in e2e/vm matches.");
  let code = selected.length > 0 ? 0 : 1;
  for (const file of selected)
    code = (await besideVm([tool("vitest"), "run", "--project", "vm", ...flags, file])) || code;
  return code;
}

/** The test of the package installs it in the cluster, where npm has nothing but its cache. */
async function cacheDependencies() {
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const specs = Object.entries(dependencies).map((pair) => pair.join("@"));
  const prefix = mkdtempSync(join(tmpdir(), "picket-npm-"));
  await runOrExit("npm", ["install", "--global", `--prefix=${prefix}`, "--ignore-scripts", "--silent", ...specs]);
  rmSync(prefix, { recursive: true });
}

/** Fetches and installs what a tier needs. Test files run in parallel, and the cluster's network has no way out. */
async function prepare(tier, ...filters) {
  const has = (file) => isSelected(file, filters);
  const programs = tier === "local" ? [] : ["prometheus", "promtool", "blackbox-exporter", "old-nats-server"];
  await fetchPrograms("nats-server", ...programs, ...(tier === "peers" ? ["alertmanager"] : []));
  if (["peers", "cluster"].includes(tier)) await runOrExit(lab("browser"), []);
  if (["local", "peers", "faults"].includes(tier)) return;
  if (["bench", "soak"].includes(tier)) {
    await runOrExit(join(root, "bench/install"), []);
    await fetchPrograms("nginx", "dnsmasq");
    return;
  }
  await runOrExit(lab("cluster"), ["install"]);
  await runOrExit(lab("images"), ["install"]);
  if (["cluster", "overlays", "manual"].includes(tier))
    await runOrExit(tool("tsx"), ["scripts/fetch-tools.ts", "helm", "helm3"]);
  if (tier === "cluster") await cacheDependencies();
  if (tier === "etcd") await runOrExit(lab("etcd"), ["install"]);
  if (tier === "etcd" && has("e2e/etcd/upgrade.etcd.test.ts")) await runOrExit(lab("released"), ["install"]);
  if (tier === "nodes" && has("e2e/deploy/distributions.nodes.test.ts")) await runOrExit(lab("etcd"), ["install"]);
  if (tier === "overlays" && has("e2e/deploy/released-storage.overlay.test.ts"))
    await runOrExit(lab("released"), ["images"]);
  if (tier === "upgrades") await runOrExit(lab("released"), ["images"]);
  if (tier === "image") await runOrExit(lab("docker"), ["install"]);
}

/** Resolves with the exit code. */
function test(tier, ...filters) {
  const vitest = [tool("vitest"), "run", "--project", tier, ...filters];
  // One package at a time, because each one's test files already run side by side.
  if (tier === "local" && filters.length === 0) return turbo(["test", "--concurrency=1", "--log-prefix=none"]);
  if (["local", "peers", "faults"].includes(tier)) return run(vitest[0], vitest.slice(1));
  if (["bench", "soak"].includes(tier)) return run(join(root, "bench/isolated"), vitest);
  if (["nodes", "upgrades", "manual"].includes(tier)) return inCluster(vitest, ["--nodes", "3"]);
  if (tier === "many-nodes") return inCluster(vitest, ["--nodes", "6"]);
  if (tier === "vm") return eachBesideVm(filters);
  // Docker runs a containerd of its own, so its namespaces get no node.
  return tier === "image" ? inCluster([lab("docker"), "run", ...vitest], []) : inCluster(vitest, ["--node"]);
}

/** Runs each job even if an earlier one failed, and ends with a line for each. */
async function testAll(lanes) {
  for (const job of lanes.flat()) await prepare(...job);
  const outcomes = [];
  const runLane = async (jobs) => {
    for (const job of jobs) outcomes.push({ job, passed: (await test(...job)) === 0 });
  };
  await Promise.all(lanes.map(runLane));
  for (const { job, passed } of outcomes) console.log(`${passed ? "passed" : "FAILED"}  ${job.join(" ")}`);
  return outcomes.every(({ passed }) => passed) ? 0 : 1;
}

const job = process.argv.slice(2);
const lanes = { slow: [SLOW_TIERS.map((tier) => [tier])], lanes: LANES }[job[0]];
await setUp();
if (!lanes) await prepare(...job);
process.exitCode = await (lanes ? testAll(lanes) : test(...job));
