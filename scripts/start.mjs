// Usage: node scripts/start.mjs [FLAGS OF picket up...]
import { join } from "node:path";
import { root, run, setUp } from "./setup.mjs";

await setUp();
const examples = ["--probes", join(root, "examples/probes"), "--modules", join(root, "examples/blackbox.yml")];
const args = [join(root, "cli/dist/picket.mjs"), "up", ...examples, ...process.argv.slice(2)];
// npm runs scripts in the repository's root; the user's own paths are relative to where they typed.
process.exitCode = await run(process.execPath, args, { cwd: process.env.INIT_CWD ?? root });
