import type { Command } from "commander";
import type { Context } from "../context.ts";

export function operatorCommands(_context: Context): Command[] {
  return [];
}
