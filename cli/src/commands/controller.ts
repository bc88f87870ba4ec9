import type { Command } from "commander";
import type { Context } from "../context.ts";

export function controllerCommands(_context: Context): Command[] {
  return [];
}
