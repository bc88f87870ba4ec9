import { UsageError } from "@picket/service/errors";
import type { Command, Option } from "commander";

const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, 1: true, false: false, 0: false };

/** `--data-dir` is `PICKET_DATA_DIR`, and `--config.file` is `PICKET_CONFIG_FILE`. */
export function variableOf(option: Option): string {
  const name = option.negate ? option.name().replace(/^no-/, "") : option.name();
  return `PICKET_${name.replace(/[-.]/g, "_").toUpperCase()}`;
}

/**
 * Fills in the flags that the command line left out from their variables. Commander's own support would read
 * `PICKET_X=false` as true, and cannot give a repeatable flag several values; here commas separate them.
 */
export function applyEnvironment(command: Command, env: NodeJS.ProcessEnv): void {
  // Two spellings of a flag share a variable, as `--log.level` and `--log-level` do. Either one overrides it.
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === "cli");
  const overridden = new Set(given.map(variableOf));
  for (const option of command.options) {
    const variable = variableOf(option);
    const key = option.attributeName();
    const text = env[variable];
    if (!text || overridden.has(variable)) continue;
    try {
      command.setOptionValueWithSource(key, parse(option, text), "env");
    } catch (error) {
      throw new UsageError(`${variable} is invalid. ${(error as Error).message}`);
    }
  }
}

function parse(option: Option, text: string): unknown {
  if (!option.required && !option.optional) {
    const value = BOOLEANS[text.toLowerCase()];
    if (typeof value !== "boolean") throw new Error("Use true or false.");
    return value;
  }
  const items = Array.isArray(option.defaultValue) ? text.split(",") : [text];
  return items.reduce(
    (previous, item) => (option.parseArg ? option.parseArg(item, previous) : item),
    option.defaultValue,
  );
}
