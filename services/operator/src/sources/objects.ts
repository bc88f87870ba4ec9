import type { Document } from "@picket/documents";
import type { ParsedProbe } from "../parse/probe.ts";
import type { ProbeSettings } from "../settings.ts";
import { parseAnnotatedService } from "./annotated-service.ts";
import { isA, SCRAPE_CONFIGS, SERVICE_MONITORS } from "./monitoring.ts";
import { parseScrapeConfig } from "./scrape-config-object.ts";
import { parseServiceMonitor } from "./service-monitor.ts";
import { isService } from "./services.ts";

/**
 * The scrape jobs that a ServiceMonitor, a ScrapeConfig or an annotated Service asks of an exporter. `fallback` is the
 * namespace of an object that names none.
 */
export function parseExporterObject(object: Document, settings: ProbeSettings, fallback?: string): ParsedProbe[] {
  if (isA(SERVICE_MONITORS, object)) return parseServiceMonitor(object, settings, fallback);
  if (isA(SCRAPE_CONFIGS, object)) return parseScrapeConfig(object, settings, fallback);
  return isService(object) ? parseAnnotatedService(object, settings, fallback) : [];
}
