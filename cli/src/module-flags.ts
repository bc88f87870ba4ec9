import type { Command } from "commander";
import { repeatable } from "./flags.ts";

/** The flags that `picket prober` and `picket probe` share. */
export interface ModuleFlags {
  readonly modules?: string;
  readonly denyCidr: string[];
  readonly allowCidr: string[];
}

/** `aboutModules` ends the description of `--modules`. */
export function withModuleFlags(command: Command, aboutModules: string): Command {
  return command
    .option("--modules <file>", `blackbox.yml, or a ConfigMap that holds it; ${aboutModules}`)
    .addOption(
      repeatable("--deny-cidr <range>", "addresses that probes may not reach, besides clouds' metadata services"),
    )
    .addOption(repeatable("--allow-cidr <range>", "an exception to a range that is denied"));
}
