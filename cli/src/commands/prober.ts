import type { Command } from "commander";
import type { Context } from "../context.ts";

export function proberCommands(_context: Context): Command[] {
  return [];
}

export function withImpliedProber(args: readonly string[]): readonly string[] {
  return args;
}
