import { type Document, fields, kindOf } from "@picket/documents";
import { limit, rule } from "@picket/kinds/probe";
import type { Resource } from "@picket/kube";
import * as z from "zod";
import { isOfGroup } from "../parse/probe.ts";
import { paramsSchema } from "./reading.ts";

// What prometheus-operator's ServiceMonitor and ScrapeConfig have in common.

export const SERVICE_MONITORS: Resource = {
  apiVersion: "monitoring.coreos.com/v1",
  kind: "ServiceMonitor",
  plural: "servicemonitors",
};
export const SCRAPE_CONFIGS: Resource = {
  apiVersion: "monitoring.coreos.com/v1alpha1",
  kind: "ScrapeConfig",
  plural: "scrapeconfigs",
};

export function isA(resource: Resource, document: Document): boolean {
  return kindOf(document) === resource.kind && isOfGroup(document, resource);
}

export const limitFields = {
  sampleLimit: limit(""),
  targetLimit: limit(""),
  labelLimit: limit(""),
  labelNameLengthLimit: limit(""),
  labelValueLengthLimit: limit(""),
};

export const scrapeFields = {
  scheme: z.enum(["http", "https", "HTTP", "HTTPS", ""]).optional(),
  params: paramsSchema.optional(),
  scrapeTimeout: z.string().optional(),
  honorLabels: fields.boolean().optional(),
  relabelings: z.array(rule).optional(),
  metricRelabelings: z.array(rule).optional(),
};

export const CONNECTION_FIELDS: readonly string[] = [
  "authorization",
  "basicAuth",
  "bearerTokenFile",
  "bearerTokenSecret",
  "noProxy",
  "oauth2",
  "proxyConnectHeader",
  "proxyFromEnvironment",
  "proxyUrl",
  "tlsConfig",
];

export const HARMLESS_FIELDS: readonly string[] = [
  "attachMetadata",
  "bodySizeLimit",
  "convertClassicHistogramsToNHCB",
  "enableCompression",
  "enableHttp2",
  "enableHTTP2",
  "fallbackScrapeProtocol",
  "filterRunning",
  "followRedirects",
  "honorTimestamps",
  "keepDroppedTargets",
  "nameEscapingScheme",
  "nameValidationScheme",
  "nativeHistogramBucketLimit",
  "nativeHistogramMinBucketFactor",
  "scrapeClassicHistograms",
  "scrapeNativeHistograms",
  "scrapeProtocols",
  "selectorMechanism",
  "serviceDiscoveryRole",
  "trackTimestampsStaleness",
];
