import { isIP } from "node:net";
import { type Diagnostic, type Document, decode, fields } from "@picket/documents";
import { RESOURCES } from "@picket/kube";
import * as z from "zod";
import { endpointOf, HANDLERS, PROBE_FIELDS, type Probe, probesIn } from "./probe.ts";

export const HEALTH_CHECKS = RESOURCES.healthChecks;

/** The name becomes part of a pod condition's type, which allows no more. */
export const MAX_NAME_LENGTH = 63;
/** The longest interval that probers schedule. */
export const MAX_SECONDS = 7 * 86_400;
/** Every pod's check holds a copy of the handler. */
const MAX_HANDLER_BYTES = 8192;
const DNS_NAME = /^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$/;

const requirement = fields
  .object({
    key: z.string().min(1, "must name a label"),
    operator: z.enum(["In", "NotIn", "Exists", "DoesNotExist"]),
    values: z.array(z.string()).default([]),
  })
  .refine(({ operator, values }) => operator.endsWith("In") === values.length > 0, {
    path: ["values"],
    message: "In and NotIn need values; Exists and DoesNotExist take none",
  });

/** What a container's probe may hold and a HealthCheck's may not. */
function* unsupported(probe: Probe): Generator<[path: PropertyKey[], message: string]> {
  for (const field of ["periodSeconds", "timeoutSeconds"] as const) {
    if (probe[field] > MAX_SECONDS) yield [[field], `must be at most ${MAX_SECONDS} (a week)`];
  }
  if (probe.httpGet?.protocol) yield [["httpGet", "protocol"], "a HealthCheck does not take this field"];
  if (probe.grpc?.mode) yield [["grpc", "mode"], "a HealthCheck does not take this field"];
  for (const [index, { value }] of probe.httpGet?.httpHeaders.entries() ?? []) {
    if (/(?![\t\x80-\x9f])\p{Cc}/u.test(value)) {
      yield [["httpGet", "httpHeaders", index, "value"], "must not hold a line break or other control character"];
    }
  }
  const host = endpointOf(probe)?.host;
  for (const handler of HANDLERS.filter((name) => probe[name])) {
    if (host && !isIP(host) && !/^[\w.-]+$/.test(host)) {
      yield [[handler, "host"], "must be a bare name or address, with no scheme, port or brackets"];
    }
    const bytes = Buffer.byteLength(JSON.stringify(probe[handler]));
    if (bytes > MAX_HANDLER_BYTES) yield [[handler], `takes ${bytes} bytes; the limit is ${MAX_HANDLER_BYTES}`];
  }
}

const spec = fields
  .object({
    selector: fields.object({
      matchLabels: z.record(z.string(), z.string()).optional(),
      matchExpressions: z.array(requirement).optional(),
    }),
    container: z.string().optional(),
    ...PROBE_FIELDS,
    onLivenessFailure: z.enum(["Report", "Evict"]).default("Report"),
  })
  .superRefine((value, context) => {
    const probes = probesIn(value);
    if (probes.length === 0) context.addIssue("needs a startupProbe, a readinessProbe or a livenessProbe");
    for (const [kind, probe] of probes) {
      for (const [path, message] of unsupported(probe)) {
        context.addIssue({ code: "custom", path: [`${kind}Probe`, ...path], message });
      }
    }
  });

const name = z
  .string()
  .max(MAX_NAME_LENGTH, `must have at most ${MAX_NAME_LENGTH} characters, because it names a pod condition`)
  .regex(DNS_NAME, "must hold only lower-case letters, digits, hyphens and dots");

const healthCheck = fields.object(
  { apiVersion: z.literal(HEALTH_CHECKS.apiVersion), metadata: fields.object({ name }, { loose: true }), spec },
  { loose: true },
);

export type Spec = z.output<typeof spec>;

export function decodeHealthCheck(
  document: Document,
): { ok: true; value: z.output<typeof healthCheck> } | { ok: false; errors: Diagnostic[] } {
  return decode(document, healthCheck);
}
