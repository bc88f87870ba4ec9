import { fields, suggest } from "@picket/documents";
import * as z from "zod";
import { celRules, defineKind, type ObjectOf, statusWith } from "./define.ts";
import { labelSelector } from "./label-selector.ts";
import { secretReference } from "./secret-reference.ts";

const CHANNELS = ["webhook", "slack", "pagerduty", "alertmanager"] as const;
const HTTP_URL = "must be a URL that starts with http:// or https://";

/** The labels that Picket gives every alert. */
const ALERT_LABELS: ReadonlyMap<string, readonly string[]> = new Map([
  ["severity", ["critical", "warning"]],
  [
    "alertname",
    ["PicketIncident", "PicketNodeSick", "PicketCertificateExpiring", "PicketErrorBudgetBurn", "PicketBlind"],
  ],
]);

/** A typo would keep the Receiver from hearing anything. A value that is nothing like Picket's may be a target's own. */
const selector = labelSelector("a target or its Probe").superRefine(
  ({ matchLabels = {}, matchExpressions = [] }, context) => {
    const tested = [
      ...Object.entries(matchLabels),
      ...matchExpressions.flatMap(({ key, values = [] }) => values.map((value) => [key, value] as const)),
    ];
    for (const [label, value] of tested) {
      const known = ALERT_LABELS.get(label) ?? [];
      const suggestion = known.includes(value) ? "" : suggest(value, known);
      if (suggestion)
        context.addIssue({ code: "custom", message: `no alert has the ${label} "${value}"${suggestion}` });
    }
  },
);

const url = (description: string) =>
  z
    .string()
    .max(2048)
    .regex(/^https?:\/\/[^ ]+$/, { error: HTTP_URL, abort: true })
    .refine((text) => URL.canParse(text), HTTP_URL)
    .describe(description);

const secret = (description: string) => secretReference.optional().describe(description);

/** An object that must have exactly one of some of its fields. */
function withOneOf<Shape extends z.ZodRawShape>(names: readonly (keyof Shape & string)[], shape: Shape, about: string) {
  const message = `needs exactly one of ${names.join(", ")}`;
  const rule = `[${names.map((name) => `has(self.${name})`).join(", ")}].exists_one(given, given)`;
  return fields
    .object(shape)
    .refine((given: Record<string, unknown>) => names.filter((name) => given[name] !== undefined).length === 1, message)
    .meta({ description: about, ...celRules([rule, message]) });
}

const urlSecret = secret("Holds the URL.");
const connection = {
  bearerTokenSecret: secret("Holds a bearer token to send."),
  ca: z.string().max(65_536).optional().describe("The authorities to trust instead of the system's, in PEM."),
};

const webhook = withOneOf(
  ["url", "urlSecret"],
  { url: url("Where to post. A user and password in it are sent as a login.").optional(), urlSecret, ...connection },
  "Posts what Alertmanager's webhooks post.",
);

const slack = withOneOf(
  ["url", "urlSecret"],
  { url: url("The incoming webhook's URL.").optional(), urlSecret },
  "Posts to an incoming webhook of Slack.",
);

const pagerduty = withOneOf(
  ["routingKey", "routingKeySecret"],
  {
    routingKey: z.string().min(1).max(255).optional().describe("The integration key."),
    routingKeySecret: secret("Holds the integration key."),
    url: url("The Events API, if it is not that of the US region.").optional(),
  },
  "Sends events to PagerDuty's Events API v2.",
);

const alertmanager = withOneOf(
  ["url", "urls"],
  {
    url: url("The Alertmanager, such as http://alertmanager.monitoring:9093.").optional(),
    urls: z.array(url("A replica.")).min(1).max(9).optional().describe("Every replica, if there are several."),
    ...connection,
  },
  "Sends alerts to Alertmanager, which routes them.",
);

const spec = withOneOf(
  CHANNELS,
  {
    webhook: webhook.optional(),
    slack: slack.optional(),
    pagerduty: pagerduty.optional(),
    alertmanager: alertmanager.optional(),
    selector: selector
      .optional()
      .describe("Narrows what it hears of. The labels alertname and severity can be used too."),
  },
  "Where notifications go.",
);

export const RECEIVERS = defineKind({
  kind: "Receiver",
  description: "Gets a notification for each incident in its namespace, or for everything if it is in Picket's.",
  revision: 2,
  reconciledBy: "recorder",
  verbs: { objects: "list watch", status: "update" },
  spec,
  status: statusWith({}),
});
export type Receiver = ObjectOf<typeof RECEIVERS>;
