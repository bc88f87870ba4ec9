import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Program } from "./find.ts";
import { installFrom } from "./install.ts";

/** Unpacks a package without installing it, which needs no root and starts no system service. */
export function fetchDebianProgram(program: Program, target: string, env: NodeJS.ProcessEnv): Promise<void> {
  return installFrom(program.names, target, env, async (scratch, run) => {
    const download = async (...options: string[]): Promise<void> => {
      const [preferred, older] = program.debianPackages;
      await run("apt-get", ...options, "download", preferred as string).catch((error: unknown) => {
        if (older === undefined) throw error;
        return run("apt-get", ...options, "download", older);
      });
    };
    try {
      await download();
    } catch {
      // The system's package lists may be missing or stale, and only root can update them.
      await mkdir(join(scratch, "lists", "partial"), { recursive: true });
      const own = ["-o", `Dir::State::lists=${join(scratch, "lists")}`, "-o", `Dir::Cache=${scratch}`];
      await run("apt-get", ...own, "update");
      await download(...own);
    }
    for (const file of await readdir(scratch)) if (file.endsWith(".deb")) await run("dpkg", "-x", file, "files");
  });
}
