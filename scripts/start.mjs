// Usage: node scripts/start.mjs [FLAGS OF picket up...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, run, setUp } from "./setup.mjs";

await setUp();
// It imports packages that a fresh clone has only now.
const { startDemo } = await import("./demo.mjs");
const scratch = mkdtempSync(join(tmpdir(), "picket-demo-"));
try {
  const demo = join(scratch, "demo.yaml");
  await startDemo(demo);
  const examples = ["--probes", join(root, "examples/probes"), "--modules", join(root, "examples/blackbox.yml")];
  const args = [join(root, "cli/dist/picket.mjs"), "up", "--probes", demo, ...examples, ...process.argv.slice(2)];
  // The incident must not stay in the history of the user's own `picket up`, or be lost among the lines of the log.
  const env = { PICKET_DATA_DIR: join(scratch, "data"), PICKET_LOG_LEVEL: "warn", ...process.env };
  // npm runs scripts in the repository's root; the user's own paths are relative to where they typed.
  process.exitCode = await run(process.execPath, args, { cwd: process.env.INIT_CWD ?? root, env });
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
