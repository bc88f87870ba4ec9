import type { Secret } from "@picket/kinds/core";
import { type SecretKeySelector, USABLE_LABEL } from "@picket/kinds/receiver";
import { isStatus, type Kube, pathOf, RESOURCES } from "@picket/kube";
import { SecretValue } from "@picket/service/secret";
import type { DeclaredReceiver } from "../declared/objects.ts";
import { alertmanager } from "./formats/alertmanager.ts";
import type { ReceiverFormat } from "./formats/format.ts";
import { PAGERDUTY_URL, pagerduty } from "./formats/pagerduty.ts";
import { slack } from "./formats/slack.ts";
import { webhook } from "./formats/webhook.ts";

const FORMATS = { webhook, slack, pagerduty, alertmanager };
const CHANNELS = Object.keys(FORMATS) as (keyof typeof FORMATS)[];

/** The fields of every kind of Receiver. */
interface ChannelSpec {
  readonly url?: string;
  readonly urls?: readonly string[];
  readonly urlSecret?: SecretKeySelector;
  readonly routingKey?: string;
  readonly routingKeySecret?: SecretKeySelector;
  readonly bearerTokenSecret?: SecretKeySelector;
  readonly ca?: string;
}

/** Where a Receiver's requests go, with its Secrets read. A URL's path may be the secret, so each shows as its host. */
export interface ReceiverDestination {
  readonly urls: readonly SecretValue<URL>[];
  readonly routingKey: SecretValue;
  readonly bearerToken: SecretValue;
  readonly ca: string | undefined;
}

/** The cluster has answered, and what it said rules the Secret out. The message says how to mend that. */
export class UnusableSecret extends Error {}

export function isSameDestination(a: ReceiverDestination, b: ReceiverDestination): boolean {
  const valuesOf = ({ urls, routingKey, bearerToken }: ReceiverDestination): string =>
    JSON.stringify([...urls, routingKey, bearerToken].map((secret) => secret.reveal()));
  return valuesOf(a) === valuesOf(b);
}

function channelOf({ spec }: DeclaredReceiver): keyof typeof FORMATS {
  return CHANNELS.find((channel) => spec[channel]) ?? "webhook";
}

export function formatOf(receiver: DeclaredReceiver): ReceiverFormat {
  return FORMATS[channelOf(receiver)];
}

export async function destinationOf(
  receiver: DeclaredReceiver,
  kube: Kube | undefined,
  signal: AbortSignal,
): Promise<ReceiverDestination> {
  const spec: ChannelSpec = receiver.spec[channelOf(receiver)] ?? {};
  const read = async (selector: SecretKeySelector | undefined): Promise<string | undefined> =>
    selector && readSecret(kube, receiver.namespace, selector, signal);
  const written = spec.urls ?? [(await read(spec.urlSecret)) ?? spec.url ?? PAGERDUTY_URL];
  const urls = written.map((text) => {
    const url = URL.parse(text);
    if (!url || !/^https?:$/.test(url.protocol))
      throw new UnusableSecret(`the Secret ${spec.urlSecret?.name} holds no http or https URL`);
    return new SecretValue(formatOf(receiver).urlOf?.(url) ?? url, url.host);
  });
  const routingKey = new SecretValue((await read(spec.routingKeySecret)) ?? spec.routingKey ?? "");
  return { urls, routingKey, bearerToken: new SecretValue((await read(spec.bearerTokenSecret)) ?? ""), ca: spec.ca };
}

async function readSecret(
  kube: Kube | undefined,
  namespace: string,
  { name, key }: SecretKeySelector,
  signal: AbortSignal,
): Promise<string> {
  if (!kube)
    throw new UnusableSecret(`there is no cluster to read the Secret ${name} from; write its value in the file`);
  const secret = await kube.find<Secret>(pathOf(RESOURCES.secrets, { namespace, name }), { signal }).catch((error) => {
    if (!isStatus(error, 403)) throw error;
    const binding = `picket-secret-reader --clusterrole picket-secret-reader --serviceaccount ${kube.namespace}:picket-recorder`;
    throw new UnusableSecret(
      `Picket may not read this namespace's Secrets; run "kubectl -n ${namespace} create rolebinding ${binding}"`,
    );
  });
  // One message serves both cases, or a Receiver could be used to find out which Secrets there are.
  if (secret?.metadata.labels?.[USABLE_LABEL] !== "true") {
    const mend = `kubectl -n ${namespace} label secret ${name} ${USABLE_LABEL}=true`;
    throw new UnusableSecret(`there is no Secret ${name} that Picket may use; create it, and run "${mend}"`);
  }
  const value = Buffer.from(secret.data?.[key] ?? "", "base64")
    .toString()
    .trim();
  if (!/^[!-~]+$/.test(value))
    throw new UnusableSecret(`the Secret ${name} needs the key "${key}", with one word of ASCII in it`);
  return value;
}
