import { fields } from "@picket/documents";
import { ACTIONS } from "@picket/relabel";
import * as z from "zod";
import { AGE_COLUMN, column, defineKind } from "./define.ts";
import { RESOURCES } from "./resources.ts";

/** With a list of locations, a target counts once for each. */
export const MAX_TARGETS = 50_000;
/** A longer target would not fit in a check on the bus. */
const MAX_TARGET_LENGTH = 64 * 1024;
/** Each may need a watch of its own. */
const MAX_NAMESPACES = 500;

/** Unknown fields are only warned of, since prometheus-operator may have added them. */
export const looseObject = <Fields extends z.ZodRawShape>(shape: Fields) => fields.object(shape, { loose: true });
const text = (description: string) => z.string().optional().describe(description);
export const limit = (description: string) =>
  fields.number(z.number().int().min(0, "must be 0 or more")).optional().describe(description);

/** As in Kubernetes, a key with no value has empty text. */
export const textMap = z.record(
  z.string(),
  z.preprocess((value) => value ?? "", z.string()),
);

export const rule = looseObject({
  sourceLabels: z.array(z.string()).optional().describe("The labels whose values are joined and matched."),
  separator: text('What joins the source values; ";" by default.'),
  regex: text('An RE2 pattern that must match the whole value; "(.*)" by default.'),
  targetLabel: text("The label to write, or to compare with."),
  replacement: text('What to write, with $1 for a group; "$1" by default.'),
  modulus: limit("The divisor of the hashmod action."),
  action: z
    .preprocess((value) => (typeof value === "string" ? value.toLowerCase() || "replace" : value), z.enum(ACTIONS))
    .optional()
    .describe(`One of ${ACTIONS.join(", ")}; replace by default.`),
});
const rules = (description: string) => z.array(rule).optional().describe(description);

export const selector = looseObject({
  matchLabels: textMap.optional().describe("Labels that an object must have."),
  matchExpressions: z
    .array(
      looseObject({
        key: z.string().describe("The label."),
        operator: z.enum(["In", "NotIn", "Exists", "DoesNotExist"]).describe("The test."),
        values: z.array(z.string()).optional().describe("The values for In and NotIn."),
      }),
    )
    .optional()
    .describe("Tests that an object's labels must pass."),
});

export const namespaceSelector = looseObject({
  any: fields.boolean().optional().describe("Look in every namespace."),
  matchNames: z
    .array(z.string())
    .max(MAX_NAMESPACES, `more than the limit of ${MAX_NAMESPACES}; use "any: true"`)
    .optional()
    .describe("Look in these namespaces."),
});

const targets = looseObject({
  staticConfig: looseObject({
    static: z
      .array(z.string().max(MAX_TARGET_LENGTH, `longer than the limit of ${MAX_TARGET_LENGTH / 1024} KiB`))
      .max(MAX_TARGETS, `more than the limit of ${MAX_TARGETS} targets; split the Probe`)
      .optional()
      .describe("URLs, hosts or host:port pairs, as the module needs them."),
    labels: textMap.optional().describe("Labels for every series of these targets."),
    relabelingConfigs: rules("Rules for each target's labels."),
  })
    .optional()
    .describe("A fixed list of targets. It wins over ingress."),
  ingress: looseObject({
    selector: selector.optional().describe("Which Ingresses, by their labels; all by default."),
    namespaceSelector: namespaceSelector
      .optional()
      .describe("Where to look for them; in the Probe's namespace by default."),
    relabelingConfigs: rules("Rules for each target's labels."),
  })
    .optional()
    .describe("A target for each host and path of the chosen Ingresses."),
});

/** Settings of Prometheus's request to an exporter. Only `picket render` has a use for them. */
const scrapeOnly = {
  followRedirects: fields.boolean().optional(),
  enableHttp2: fields.boolean().optional(),
  tlsConfig: looseObject({
    insecureSkipVerify: fields.boolean().optional(),
    serverName: z.string().optional(),
    minVersion: z.string().optional(),
    maxVersion: z.string().optional(),
    ca: z.unknown().optional(),
    cert: z.unknown().optional(),
    keySecret: z.unknown().optional(),
  }).optional(),
  basicAuth: z.unknown().optional(),
  authorization: z.unknown().optional(),
  oauth2: z.unknown().optional(),
  bearerTokenSecret: z.unknown().optional(),
  scrapeClass: z.string().optional(),
  keepDroppedTargets: fields.number().optional(),
  scrapeProtocols: z.array(z.string()).optional(),
  fallbackScrapeProtocol: z.string().optional(),
  scrapeNativeHistograms: fields.boolean().optional(),
  scrapeClassicHistograms: fields.boolean().optional(),
  nativeHistogramBucketLimit: fields.number().optional(),
  nativeHistogramMinBucketFactor: z.unknown().optional(),
  convertClassicHistogramsToNHCB: fields.boolean().optional(),
};

const proxy = {
  proxyUrl: z.string().optional(),
  noProxy: z.string().optional(),
  proxyFromEnvironment: fields.boolean().optional(),
  proxyConnectHeader: z.unknown().optional(),
};

export const SCRAPE_ONLY_FIELDS = Object.keys(scrapeOnly) as (keyof typeof scrapeOnly)[];
export const PROXY_FIELDS = Object.keys(proxy) as (keyof typeof proxy)[];

const spec = looseObject({
  jobName: text("The job label; probe/NAMESPACE/NAME by default."),
  prober: looseObject({
    url: text("The exporter's HOST or HOST:PORT. Picket may map it to a location."),
    scheme: text("http or https, for the request to the exporter."),
    // prometheus-operator counts on the CRD for this default, and may be installed over Picket's.
    path: text("The exporter's path; /probe by default.").meta({ default: "/probe" }),
    ...proxy,
  })
    .optional()
    .describe("The exporter that Prometheus would ask. Picket needs none."),
  module: text("A ProbeModule of this namespace, or else a central module; http_2xx by default."),
  params: z
    .array(
      looseObject({
        name: z.string().describe("The parameter's name."),
        values: z.array(z.string()).optional().describe("Its values."),
      }),
    )
    .optional()
    .describe("Query parameters for the exporter, such as hostname."),
  targets: targets.describe("What to probe."),
  interval: text("How often to probe each target, such as 30s."),
  scrapeTimeout: text("How long a probe may take; no longer than the interval."),
  metricRelabelings: rules("Rules for each sample's labels."),
  sampleLimit: limit("The most samples that one probe may yield; 0 is unlimited."),
  targetLimit: limit("The most targets that this Probe may have; 0 is unlimited."),
  labelLimit: limit("The most labels that a sample may have; 0 is unlimited."),
  labelNameLengthLimit: limit("The most bytes in a label's name; 0 is unlimited."),
  labelValueLengthLimit: limit("The most bytes in a label's value; 0 is unlimited."),
  ...scrapeOnly,
});

/** prometheus-operator's kind. Picket installs a CRD for it only in a cluster that has none. */
export const PROBES = defineKind({
  kind: "Probe",
  apiVersion: RESOURCES.probes.apiVersion,
  shortNames: ["prb"],
  revision: 3,
  description: "Targets to be probed at an interval.",
  spec,
  status: z.unknown(),
  columns: [column("Module", ".spec.module"), column("Interval", ".spec.interval"), AGE_COLUMN],
});

export type ProbeSpec = z.infer<typeof spec>;
export type WrittenRule = z.infer<typeof rule>;
export type WrittenSelector = z.infer<typeof selector>;
