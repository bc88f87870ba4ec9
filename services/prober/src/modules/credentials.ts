import { Secret } from "@picket/service/secret";
import { isProber, type ModuleConfig } from "./schema.ts";

/** Fields that bring a credential from elsewhere. Their own values, such as a file's path, are no secret. */
const CREDENTIAL_SOURCES = new Set([
  "bearer_token_file",
  "body_file",
  "credentials_file",
  "files",
  "key_file",
  "oauth2",
  "password_file",
  "username_file",
]);

/** Whether a probe with this module may send something that only its owner should send. */
export function holdsCredential(module: ModuleConfig): boolean {
  return isProber(module.prober) && hasCredential(module[module.prober]);
}

function hasCredential(value: unknown): boolean {
  if (value instanceof Secret) return value.isMasked;
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return Object.entries(value).some(([field, inner]) => namesSource(field, inner) || hasCredential(inner));
}

function namesSource(field: string, value: unknown): boolean {
  // A Secret under such a name is the value of a header that happens to have the name.
  if (!CREDENTIAL_SOURCES.has(field) || value instanceof Secret) return false;
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}
