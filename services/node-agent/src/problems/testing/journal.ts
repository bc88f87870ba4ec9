import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const INSTALLED = "/lib/systemd/systemd-journal-remote";
const PACKAGES = ["systemd", "systemd-journal-remote", "libsystemd-shared"];
const MACHINE = "a1".repeat(16);

/** Unpacks Debian's packages, and the libraries that this machine lacks, into the cache. Nothing is installed. */
function unpack(target) {
  mkdirSync(join(target, ".."), { recursive: true });
  const scratch = mkdtempSync(`${target}.part-`);
  const run = (command, ...args) => execFileSync(command, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
  // Lists of our own, because the system's may be missing or stale and only root can update them.
  mkdirSync(join(scratch, "lists/partial"), { recursive: true });
  const apt = (...args) =>
    run("apt-get", "-o", `Dir::State::lists=${scratch}/lists`, "-o", `Dir::Cache=${scratch}`, ...args);
  apt("update");
  const plan = apt("install", "--simulate", "--no-install-recommends", ...PACKAGES);
  apt("download", ...new Set([...PACKAGES, ...[...plan.matchAll(/^Inst (lib\S+)/gm)].map(([, name]) => name)]));
  for (const file of readdirSync(scratch)) if (file.endsWith(".deb")) run("dpkg", "-x", file, "files");

  const files = readdirSync(join(scratch, "files"), { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  const finalPath = (folder) => folder.replace(join(scratch, "files"), target);
  const libraries = new Set(
    files.filter(({ name }) => /^lib.*\.so/.test(name)).map(({ parentPath }) => finalPath(parentPath)),
  );
  mkdirSync(join(scratch, "files/wrappers"));
  for (const program of ["journalctl", "systemd-journal-remote"]) {
    const { parentPath } = files.find(({ name, parentPath }) => name === program && !parentPath.includes("/share/"));
    const script = `#!/bin/sh\nLD_LIBRARY_PATH='${[...libraries].join(":")}' exec '${finalPath(parentPath)}/${program}' "$@"\n`;
    writeFileSync(join(scratch, "files/wrappers", program), script, { mode: 0o755 });
  }
  renameSync(join(scratch, "files"), target);
  rmSync(scratch, { recursive: true });
}

/** systemd's own programs: `write` adds entries to a real journal file, and `env` has journalctl on its PATH. */
export function journalTools() {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "picket", "systemd");
  if (!existsSync(INSTALLED) && !existsSync(cache)) unpack(cache);
  const writer = existsSync(INSTALLED) ? INSTALLED : join(cache, "wrappers/systemd-journal-remote");
  return {
    env: { PATH: [join(cache, "wrappers"), process.env.PATH].join(delimiter) },
    write(node, entries, { folder = `run/log/journal/${MACHINE}`, file = "system.journal" } = {}) {
      mkdirSync(node.path(folder), { recursive: true });
      const input = entries.map(({ message, identifier = "systemd", agoMs = 0, unit = "init.scope", uid = 0 }) => {
        const time = `__REALTIME_TIMESTAMP=${(Date.now() - agoMs) * 1000}\n__MONOTONIC_TIMESTAMP=${process.hrtime.bigint() / 1000n}`;
        return `${time}\n_BOOT_ID=${"b2".repeat(16)}\n_UID=${uid}\n_SYSTEMD_UNIT=${unit}\nSYSLOG_IDENTIFIER=${identifier}\nMESSAGE=${message}\n\n`;
      });
      execFileSync(writer, [`--output=${join(node.path(folder), file)}`, "-"], {
        input: input.join(""),
        stdio: "pipe",
      });
    },
  };
}
