import type { Command } from "commander";
import type { Context } from "../context.ts";

export function topCommands(_context: Context): Command[] {
  return [];
}
