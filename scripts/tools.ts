import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export const CACHE: string = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "picket");

/** The programs that make and check the chart, the release and shell completion, with their packages in conda-forge. */
const TOOLS = {
  kustomize: { program: "kustomize", condaPackage: "kustomize=5" },
  helm: { program: "helm", condaPackage: "kubernetes-helm=4" },
  helm3: { program: "helm", condaPackage: "kubernetes-helm=3" },
  actionlint: { program: "actionlint", condaPackage: "actionlint" },
  // The variable ZSH is taken: many users' set-ups keep a folder in it.
  zsh_shell: { program: "zsh", condaPackage: "zsh" },
  fish_shell: { program: "fish", condaPackage: "fish" },
};

export type ToolName = keyof typeof TOOLS;

/** The program that a variable such as KUSTOMIZE names, or else a copy that is installed into the user's cache. */
export async function toolPath(name: ToolName): Promise<string> {
  const { program, condaPackage } = TOOLS[name];
  const variable = name.toUpperCase();
  const chosen = process.env[variable];
  if (chosen) return chosen;
  const prefix = join(CACHE, "tools", name);
  const path = join(prefix, "bin", program);
  if (existsSync(path)) return path;
  try {
    await promisify(execFile)("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", condaPackage]);
  } catch (cause) {
    throw new Error(`cannot install ${program} with micromamba; set ${variable} to a copy of your own`, { cause });
  }
  return path;
}

/** What `kustomize build` prints for a folder. */
export async function kustomizeBuild(folder: string): Promise<string> {
  // With Go's defaults, half of a build's time goes to collecting garbage.
  const options = { env: { ...process.env, GOGC: "400", GOMAXPROCS: "1" }, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(await toolPath("kustomize"), ["build", folder], options);
  return stdout;
}
