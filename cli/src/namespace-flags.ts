import type { NamespaceLimit } from "@picket/operator/namespace-usage";
import type { Option } from "commander";
import { parser, repeatable, withDefault } from "./flags.ts";

const NAMESPACE = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const LIMIT = /^(?:([^:]*):)?(targets|probes-per-second|label-bytes|stored-bytes)=(\d{1,15})$/;

export const namespaces = parser((text) => {
  const names = text.split(",").map((item) => item.trim());
  return names.every((item) => NAMESPACE.test(item)) ? names : undefined;
}, "Use the names of namespaces, such as monitoring or shop,billing.");

const namespaceLimit = parser((text): NamespaceLimit | undefined => {
  const [, namespace, name, value] = LIMIT.exec(text.trim()) ?? [];
  if (name === undefined || (namespace !== undefined && !NAMESPACE.test(namespace))) return undefined;
  return { namespace, name: name as NamespaceLimit["name"], value: Number(value) };
}, "Use [NAMESPACE:]LIMIT=NUMBER, such as shop:targets=10000. The limits are targets, probes-per-second, label-bytes and stored-bytes.");

export function platformNamespaceFlag(): Option {
  const description = "namespaces that are not teams; their Probes have no team limits, and may cover other namespaces";
  return withDefault("--platform-namespace <names>", description, (text) => new Set(namespaces(text)), "monitoring");
}

export function namespaceLimitFlag(): Option {
  const description = "change a limit for every team's namespace, or for one, as in shop:targets=10000";
  return repeatable("--namespace-limit <[namespace:]limit=n>", description, namespaceLimit);
}
