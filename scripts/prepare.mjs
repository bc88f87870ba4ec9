// npm runs this before `npm pack`, after `npm install` in a clone, and in its own clone when it installs from a git URL.
import { cpSync, existsSync, lstatSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { build, root, setUp, tool } from "./setup.mjs";

// During `npm install`, the record of what is installed is not written yet, and `setUp` would install again.
await (existsSync(tool("esbuild")) ? build() : setUp());

// For `npm install -g GIT-URL`, npm prepares its clone with a nested install that inherits -g, and so links the clone
// into the prefix. The package would then be unpacked through that link, and deleted along with the clone.
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix = "", _PACOTE_NO_PREPARE_: isGit } = process.env;
const installed = join(prefix, "lib/node_modules/picket");
const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
if (isGlobal === "true" && isGit && isLink && realpathSync(installed) === realpathSync(root)) {
  unlinkSync(installed);
  // The link has taken the place of the dependencies that npm had already unpacked.
  for (const name of ["koffi", "@koromix"]) {
    cpSync(join(root, "node_modules", name), join(installed, "node_modules", name), { recursive: true });
  }
}
