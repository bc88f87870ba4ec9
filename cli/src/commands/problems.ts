import type { Command } from "commander";
import type { Context } from "../context.ts";

export function problemsCommands(_context: Context): Command[] {
  return [];
}
