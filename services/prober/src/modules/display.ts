import { withoutPassword } from "@picket/service/passwords";
import { stringify } from "yaml";
import { isProber, type ModuleConfig } from "./schema.ts";

const MASK = "<secret>";
const SECRET_FIELDS = new Set([
  "password",
  "credentials",
  "bearer_token",
  "client_secret",
  "client_certificate_key",
  "key",
  "secrets",
  "proxy_connect_header",
]);
/** Mappings whose keys are the user's own, and the keys among those that usually hold a credential. */
const FREE_FORM_FIELDS = new Set(["headers", "metadata", "endpoint_params", "claims"]);
const SECRET_KEY = /auth|cookie|token|secret|passw|api-?key/i;

/** A module as `/config` shows it: only the block of its own prober, with secrets masked. */
export function displayed(module: ModuleConfig): unknown {
  const { prober, timeout, resolver, all_addresses } = module;
  return mask(
    { prober, timeout, resolver, all_addresses, ...(isProber(prober) && { [prober]: module[prober] }) },
    "",
    false,
  );
}

export function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
}

function mask(value: unknown, field: string, secret: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => mask(item, field, secret));
  if (typeof value === "object" && value !== null && !Buffer.isBuffer(value)) {
    const isSecret = (key: string): boolean =>
      FREE_FORM_FIELDS.has(field) ? SECRET_KEY.test(key) : SECRET_FIELDS.has(key);
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, mask(each, key, secret || isSecret(key))]),
    );
  }
  if (secret && value) return MASK;
  return field.endsWith("_url") && typeof value === "string" ? withoutPassword(value) : value;
}
