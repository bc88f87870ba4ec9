import { formatDuration, parseGoDurationMs } from "@picket/go/durations";
import { InvalidArgumentError, Option } from "commander";

/** Turns a function that returns undefined for bad text into a flag's parser. */
export function parser<T>(parse: (text: string) => T | undefined, hint: string): (text: string) => T {
  return (text) => {
    const value = parse(text);
    if (value === undefined) throw new InvalidArgumentError(hint);
    return value;
  };
}

/** A Go duration such as `1m30s`, in milliseconds. */
export function duration(minMs = 1): (text: string) => number {
  return parser(
    (text) => {
      const ms = parseGoDurationMs(text);
      return ms !== undefined && ms >= minMs ? ms : undefined;
    },
    `Use a duration with a unit, such as 30s or 1m30s, of at least ${formatDuration(minMs)}.`,
  );
}

export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return parser(
    (text) => (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined),
    `Use a whole number ${range}.`,
  );
}

/** A node, cluster or location. Any text will do, since subjects encode it. */
export const name = parser(
  (text) => (text !== "" && text.length <= 253 ? text : undefined),
  "Use 1 to 253 characters.",
);

/** A flag whose default is written as a user would write it. */
export function withDefault<T>(flags: string, description: string, parse: (text: string) => T, text: string): Option {
  return new Option(flags, description).argParser(parse).default(parse(text), text);
}

/** A flag that may be given several times. Its value is a list, empty by default. */
export function repeatable<T = string>(flags: string, description: string, parse?: (text: string) => T): Option {
  return new Option(flags, `${description}; repeatable`)
    .argParser((text, earlier: unknown[]) => [...earlier, parse ? parse(text) : text])
    .default([], "none");
}

export function deploymentFlag(): Option {
  const description =
    "this service's Deployment; when it or its namespace is deleted, the service cleans up the cluster";
  return new Option("--deployment <name>", description);
}

export function kubeconfigFlag(): Option {
  return new Option("--kubeconfig <file>", "the cluster to use (default: $KUBECONFIG, else the pod's own cluster)");
}
