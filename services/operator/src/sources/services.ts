import type { Check, CheckOwner } from "@picket/bus/checks";
import { type Document, decode, documentOf, kindOf } from "@picket/documents";
import type { Labels } from "@picket/exposition";
import { looseObject, type WrittenSelector } from "@picket/kinds/probe";
import { keyOf, matchesSelector } from "@picket/kube";
import * as z from "zod";
import type { FoundTargets } from "../discovery.ts";
import { metadataSchema } from "../parse/metadata.ts";
import { SERVICE_META } from "../parse/relabel-rules.ts";
import { otherExporter } from "../plan/exporter-location.ts";
import { listOf } from "../routes/gateway-api.ts";
import { metaLabelsOf, type TargetGroup } from "../routes/routes.ts";
import type { ProbeSettings } from "../settings.ts";

/** Among the labels that a check carries for the recorder, this one describes the exporter's Service. */
const REMEMBERED_SERVICE = "picket.dev/exporter-service";
const EXPORTER_PORT = "9115";
const MAX_NAME_LENGTH = 63;
const SELECTOR_PATH = ["spec", "selector"];

export const numberOrName = z.union([z.string(), z.number()]).transform(String);

export const serviceSchema = looseObject({
  metadata: metadataSchema,
  spec: looseObject({
    ports: listOf(
      looseObject({
        name: z.string().optional(),
        port: numberOrName,
        targetPort: numberOrName.optional(),
        protocol: z.string().optional(),
      }),
    ),
  }),
});

export type DecodedService = z.infer<typeof serviceSchema>;
type ServicePort = DecodedService["spec"]["ports"][number];

/** The Services that one endpoint of a ServiceMonitor selects. */
export interface ServiceQuery {
  readonly type: "services";
  readonly owner: CheckOwner;
  /** It is undefined for every namespace. */
  readonly namespaces: readonly string[] | undefined;
  readonly selector: WrittenSelector;
  readonly port?: string;
  readonly targetPort?: string;
  /** The monitor's own name and labels, if it names its target itself and the Service is only the exporter's. */
  readonly monitor?: { readonly name: string; readonly labels: Labels };
}

export function isService(document: Document): boolean {
  return kindOf(document) === "Service" && document.at(["apiVersion"]).value === "v1";
}

/** A Service with a mistake counts as none, since the API server would refuse it. */
export function readService(document: Document, namespace: string): DecodedService | undefined {
  const decoded = decode(document, serviceSchema);
  if (!decoded.ok) return undefined;
  const { metadata, spec } = decoded.value;
  return { metadata: { ...metadata, namespace: metadata.namespace || namespace }, spec };
}

export function addressOf({ metadata }: DecodedService, { port }: ServicePort): string {
  return `${metadata.name}.${metadata.namespace}.svc:${port}`;
}

export function selects({ namespaces, selector }: ServiceQuery, { metadata }: DecodedService): boolean {
  return (namespaces?.includes(metadata.namespace ?? "") ?? true) && matchesSelector(selector, metadata.labels);
}

/**
 * Gives a target for each Service, where Prometheus has one for each of its pods. People remove the exporter once Picket
 * probes, so with no Service the monitor goes on with the one that its `running` checks remember, or else a likely one.
 */
export function findServiceTargets(
  query: ServiceQuery,
  services: Iterable<DecodedService>,
  running: Iterable<Check>,
  settings: ProbeSettings,
): FoundTargets {
  const selected = [...services].filter((service) => selects(query, service));
  if (selected.length > 0 || !query.monitor) return { groups: groupsOf(query, selected) };
  const remembered = rememberedBy(running).filter((service) => selects(query, service));
  const standIns = remembered.length > 0 ? remembered : [likelyService(query, query.monitor, settings)];
  const names = standIns.map(({ metadata }) => keyOf(metadata)).join(", ");
  const message = `it selects no Service, so its target is probed with the labels that the Service ${names} would give it`;
  return { groups: groupsOf(query, standIns), notes: [{ reason: "NoService", path: SELECTOR_PATH, message }] };
}

function groupsOf(query: ServiceQuery, services: readonly DecodedService[]): TargetGroup[] {
  const groups = services.map((service): TargetGroup => {
    const { name, namespace, labels } = service.metadata;
    const targets = portsFor(query, service).map((port) => ({
      __address__: addressOf(service, port),
      __meta_kubernetes_endpoint_port_name: port.name ?? "",
      __meta_kubernetes_endpoint_port_protocol: port.protocol ?? "TCP",
    }));
    const memory = JSON.stringify({ metadata: { name, namespace, labels }, spec: service.spec });
    return {
      name: `Service ${keyOf(service.metadata)}`,
      labels: {
        ...metaLabelsOf(SERVICE_META, service.metadata),
        __meta_kubernetes_endpoints_name: name,
        __meta_kubernetes_endpoint_ready: "true",
      },
      targets,
      path: SELECTOR_PATH,
      recordedLabels: query.monitor && { [REMEMBERED_SERVICE]: memory },
    };
  });
  return groups.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function portsFor({ port, targetPort }: ServiceQuery, { spec: { ports } }: DecodedService): ServicePort[] {
  if (port) return ports.filter(({ name }) => name === port);
  if (!targetPort) return ports;
  const matching = ports.filter((one) => [one.targetPort, one.port, one.name].includes(targetPort));
  // Only the pod knows which number goes with which name.
  return matching.length === 0 && ports.length === 1 ? ports : matching;
}

function rememberedBy(running: Iterable<Check>): DecodedService[] {
  const texts = Array.from(running, ({ probeLabels }): string => JSON.parse(probeLabels || "{}")[REMEMBERED_SERVICE]);
  return [...new Set(texts)].flatMap((text) => {
    try {
      return readService(documentOf(JSON.parse(text), "check"), "") ?? [];
    } catch {
      return [];
    }
  });
}

/** The name that Helm's usual templates give to the objects of a release. */
export function fullNameOf(release: string, chart: string): string {
  return (release.includes(chart) ? release : `${release}-${chart}`).slice(0, MAX_NAME_LENGTH).replace(/-$/, "");
}

function likelyService(
  { owner, namespaces, selector: { matchLabels = {} }, port, targetPort }: ServiceQuery,
  monitor: NonNullable<ServiceQuery["monitor"]>,
  { locations }: ProbeSettings,
): DecodedService {
  const { "app.kubernetes.io/name": app = matchLabels.app, "app.kubernetes.io/instance": release } = matchLabels;
  const name = app && release ? fullNameOf(release, app) : (app ?? monitor.name);
  const namespace = namespaces?.[0] ?? owner.namespace;
  const host = `${name}.${namespace}.svc:`;
  const mapped = [...locations.keys()].find((address) => address.startsWith(host))?.slice(host.length);
  const number = mapped ?? (otherExporter(name) ? "80" : EXPORTER_PORT);
  const metadata = { name, namespace, labels: { ...monitor.labels, ...matchLabels } };
  return { metadata, spec: { ports: [{ name: port, port: number, targetPort }] } };
}
