import type { SecretReference } from "@picket/kinds/secret-reference";
import type { Kube } from "@picket/kube";
import { readUsableSecret, UnusableSecret } from "@picket/kube/usable-secret";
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
  readonly urlSecret?: SecretReference;
  readonly routingKey?: string;
  readonly routingKeySecret?: SecretReference;
  readonly bearerTokenSecret?: SecretReference;
  readonly ca?: string;
}

/** Where a Receiver's requests go, with its Secrets read. A URL's path may be the secret, so each shows as its host. */
export interface ReceiverDestination {
  readonly urls: readonly SecretValue<URL>[];
  readonly routingKey: SecretValue;
  readonly bearerToken: SecretValue;
  readonly ca: string | undefined;
}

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
  const read = async (selector: SecretReference | undefined): Promise<string | undefined> =>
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
  { name, key }: SecretReference,
  signal: AbortSignal,
): Promise<string> {
  if (!kube)
    throw new UnusableSecret(`there is no cluster to read the Secret ${name} from; write its value in the file`);
  const secret = await readUsableSecret(kube, { namespace, name }, signal);
  const value = Buffer.from(secret.data?.[key] ?? "", "base64")
    .toString()
    .trim();
  if (!/^[!-~]+$/.test(value))
    throw new UnusableSecret(`the Secret ${name} needs the key "${key}", with one word of ASCII in it`);
  return value;
}
