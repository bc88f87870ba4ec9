import { isIPv6 } from "node:net";
import { fields } from "@picket/documents";
import * as z from "zod";

/** In the order in which they take effect. */
export const PROBE_KINDS = ["startup", "readiness", "liveness"] as const;
export type ProbeKind = (typeof PROBE_KINDS)[number];

export const HANDLERS = ["exec", "httpGet", "tcpSocket", "grpc"] as const;
export const HEADER_NAME = /^[-A-Za-z0-9]+$/;
/** Up to 15 characters, with a letter among them and no hyphen at an end or beside another. */
const PORT_NAME = /^(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*$/;
const MAX_INT32 = 2 ** 31 - 1;

/** Kubernetes cannot tell 0 from an absent number, so both give the default. */
const count = (fallback: number) =>
  fields
    .number(z.int().min(0, "must not be negative").max(MAX_INT32, `must be at most ${MAX_INT32}`))
    .optional()
    .transform((value) => value || fallback);

const isPortNumber = (value: unknown): boolean =>
  /^\d+$/.test(String(value)) && Number(value) >= 1 && Number(value) <= 65_535;

const port = z
  .custom<string | number>(
    (value) => isPortNumber(value) || (typeof value === "string" && PORT_NAME.test(value)),
    "must be a number from 1 to 65535, or a port's name (up to 15 lower-case letters, digits and hyphens)",
  )
  .transform((value) => (isPortNumber(value) ? Number(value) : value));

const header = fields.object({
  name: z.string().regex(HEADER_NAME, "must hold only letters, digits and hyphens"),
  value: z.string().default(""),
});

const anyProbe = fields.object({
  exec: fields.object({ command: z.array(z.string()).min(1, "must name a program") }).optional(),
  httpGet: fields
    .object({
      path: z.string().default("/"),
      port,
      host: z.string().optional(),
      scheme: z.enum(["HTTP", "HTTPS"]).default("HTTP"),
      httpHeaders: z.array(header).default([]),
      protocol: z.enum(["HTTP1", "HTTP2"]).optional(),
    })
    .optional(),
  tcpSocket: fields.object({ port, host: z.string().optional() }).optional(),
  grpc: fields
    .object({
      port: z.custom(isPortNumber, "must be a number from 1 to 65535; grpc takes no port name").transform(Number),
      service: z.string().default(""),
      mode: z.enum(["Plaintext", "TLS"]).optional(),
    })
    .optional(),
  initialDelaySeconds: count(0),
  periodSeconds: count(10),
  timeoutSeconds: count(1),
  successThreshold: count(1),
  failureThreshold: count(3),
  terminationGracePeriodSeconds: fields.number(z.int().min(1, "must be at least 1")).optional(),
});

/** A core/v1 Probe with its defaults filled in. It has exactly one handler. */
export type Probe = z.output<typeof anyProbe>;
export type Probes = { readonly [Kind in ProbeKind as `${Kind}Probe`]?: Probe };

function probeOf(kind: ProbeKind): z.ZodType<Probe> {
  return anyProbe.superRefine((probe, context) => {
    const refuse = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
    const given = HANDLERS.filter((handler) => probe[handler]);
    if (given.length === 0) refuse([], `needs one of ${HANDLERS.join(", ")}`);
    if (given.length > 1) refuse([], `has ${given.join(" and ")}; keep one`);
    if (kind !== "readiness" && probe.successThreshold !== 1) {
      refuse(["successThreshold"], `must be 1 for a ${kind} probe`);
    }
    if (kind === "readiness" && probe.terminationGracePeriodSeconds !== undefined) {
      refuse(["terminationGracePeriodSeconds"], "a readiness probe ends no container; remove this");
    }
  });
}

/** The three fields that a container and a HealthCheck share, with the API server's validation. */
export const PROBE_FIELDS = {
  startupProbe: probeOf("startup").optional(),
  readinessProbe: probeOf("readiness").optional(),
  livenessProbe: probeOf("liveness").optional(),
};

/** The probes that are set. */
export function probesIn(probes: Probes): [ProbeKind, Probe][] {
  return PROBE_KINDS.flatMap((kind): [ProbeKind, Probe][] => {
    const probe = probes[`${kind}Probe`];
    return probe ? [[kind, probe]] : [];
  });
}

/** Where a network handler connects. Without a host that is the pod. Undefined for exec. */
export function endpointOf(probe: Probe): { readonly host?: string; readonly port: string | number } | undefined {
  return probe.httpGet ?? probe.tcpSocket ?? probe.grpc;
}

export function joinHostPort(host: string, portOrName: string | number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${portOrName}`;
}

/** `Liveness`, to begin a sentence. */
export function titleOf(kind: ProbeKind): string {
  return kind.charAt(0).toUpperCase() + kind.slice(1);
}
