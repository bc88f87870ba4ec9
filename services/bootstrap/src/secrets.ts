import { LoginKey } from "@picket/bus/logins";
import { type Identity, issue, issueAuthority, type KeyPair, renewalReason } from "@picket/certificates";
import type { Secret } from "@picket/kinds/core";
import { pathOf, RESOURCES } from "@picket/kinds/resources";
import type { Kube } from "@picket/kube";
import type { Logger } from "@picket/service";
import type { EdgeTokens } from "./edges.ts";
import {
  AUTOSCALING_SERVICE,
  METRICS_API_SERVICE,
  NATS_PEERS_SERVICE,
  NATS_SERVICE,
  OWN_LABELS,
  SERIES_SERVICE,
  serviceDnsNames,
} from "./names.ts";
import { clientIdentity, natsUsersOfFirstRelease, natsUsersWithCallout, SERVICE_ROLES } from "./nats-users.ts";
import { hasOldAgents } from "./shared-certificate.ts";

const AUTHORITY_SECRET = "picket-ca";
/** It is apart from `picket-nats`, which the bootstrap of Picket 0.1 overwrites until an upgrade has stopped it. */
const USERS_SECRET = "picket-nats-users";

export interface SecretsOptions {
  readonly kube: Kube;
  readonly log: Logger;
  readonly cluster: string | undefined;
  readonly validMs: number;
  readonly edges?: EdgeTokens;
  /** The names by which edges reach this hub. */
  readonly hubNames?: readonly string[];
  readonly isSplit?: boolean;
}

export interface StoredSecrets {
  readonly authority: KeyPair;
  /** Every certificate that bootstrap renews, by its Secret. */
  readonly pairs: ReadonlyMap<string, KeyPair>;
  readonly loginKey: LoginKey;
  /** Whether the one certificate of Picket 0.1's agents is still in use. */
  readonly hasSharedCertificate: boolean;
}

interface WantedSecret {
  readonly name: string;
  readonly identity: Identity;
  readonly files?: Readonly<Record<string, string>>;
}

function wantedSecrets({
  kube: { namespace },
  cluster,
  edges,
  hubNames = [],
  isSplit,
}: SecretsOptions): WantedSecret[] {
  const namesOf = (service: string): string[] => serviceDnsNames(service, namespace);
  // The servers admit a peer only if its certificate names one of their routes.
  const peers = `*.${NATS_PEERS_SERVICE}`;
  return [
    {
      name: "picket-nats",
      identity: {
        commonName: NATS_SERVICE,
        dnsNames: [...namesOf(NATS_SERVICE), peers, ...hubNames],
        uses: ["serverAuth", "clientAuth"],
      },
      // Only a server of Picket 0.1 reads this file. It serves on during an upgrade, and cannot reload a callout.
      files: { "users.conf": natsUsersOfFirstRelease(cluster, edges) },
    },
    {
      name: "picket-metrics-api-serving",
      identity: { commonName: METRICS_API_SERVICE, dnsNames: namesOf(METRICS_API_SERVICE), uses: ["serverAuth"] },
    },
    // With names added to the certificate above, a part could be ready before its kubelet had brought it the new one.
    ...(isSplit ? [AUTOSCALING_SERVICE, SERIES_SERVICE] : []).map((name): WantedSecret => {
      return { name, identity: { commonName: name, dnsNames: namesOf(name), uses: ["serverAuth"] } };
    }),
    ...SERVICE_ROLES.filter((role) => role !== "bootstrap").map((role) => ({
      name: `picket-${role}`,
      identity: clientIdentity(role),
    })),
  ];
}

/** Creates what is missing and renews what is ageing; the rest is not written. */
export async function reconcileSecrets(
  options: SecretsOptions,
  nowMs: number,
  signal: AbortSignal,
): Promise<StoredSecrets> {
  const authority = await reconcilePair(options, { name: AUTHORITY_SECRET }, signal, async (stored) => {
    const reason = renewalReason(stored, stored, [], nowMs);
    return reason && { reason, pair: await issueAuthority(nowMs, reason === "ageing" ? stored : undefined) };
  });
  const loginKey = await reconcileUsers(options, signal);
  const pairs = new Map([[AUTHORITY_SECRET, authority]]);
  for (const { name, identity, files } of wantedSecrets(options)) {
    const wanted = { name, files: { "ca.crt": authority.cert, ...files } };
    const pair = await reconcilePair(options, wanted, signal, async (stored) => {
      const reason = renewalReason(stored, authority, identity.dnsNames, nowMs);
      return reason && { reason, pair: await issue(authority, identity, nowMs, options.validMs) };
    });
    pairs.set(name, pair);
  }
  const ofAgents = { name: "picket-node-agent", files: { "ca.crt": authority.cert } };
  // A key that has been taken away is never made again, so nothing can bring the shared certificate back.
  const shared = await reconcilePair(options, ofAgents, signal, async ({ key }) => {
    const isDone = key !== "" && !(await hasOldAgents(options.kube, signal));
    return isDone ? { reason: "every agent has its own certificate", pair: { cert: "", key: "" } } : undefined;
  });
  return { authority, pairs, loginKey, hasSharedCertificate: shared.key !== "" };
}

/** The key is not replaced with the authority, since a new one makes NATS restart. */
async function reconcileUsers(options: SecretsOptions, signal: AbortSignal): Promise<LoginKey> {
  const stored = await readSecret(options, USERS_SECRET, signal);
  const key = LoginKey.parse(stored.read("login.key")) ?? LoginKey.generate();
  const users = natsUsersWithCallout(options.cluster, key.issuer, options.edges);
  await stored.write("Opaque", { "login.key": key.pem, "users.conf": users });
  return key;
}

/** `renew` is given the stored pair, and resolves with a new one if that must be replaced. */
async function reconcilePair(
  options: SecretsOptions,
  { name, files }: Omit<WantedSecret, "identity">,
  signal: AbortSignal,
  renew: (stored: KeyPair) => Promise<{ reason: string; pair: KeyPair } | undefined>,
): Promise<KeyPair> {
  const secret = await readSecret(options, name, signal);
  const stored = { cert: secret.read("tls.crt"), key: secret.read("tls.key") };
  const renewal = await renew(stored);
  const pair = renewal?.pair ?? stored;
  await secret.write("kubernetes.io/tls", { ...files, "tls.crt": pair.cert, "tls.key": pair.key }, renewal?.reason);
  return pair;
}

interface SecretFiles {
  /** Empty if the file or the Secret is missing. */
  read(file: string): string;
  /** Does nothing if the Secret has these files already. */
  write(type: string, files: Readonly<Record<string, string>>, reason?: string): Promise<void>;
}

async function readSecret({ kube, log }: SecretsOptions, name: string, signal: AbortSignal): Promise<SecretFiles> {
  const path = pathOf(RESOURCES.secrets, { namespace: kube.namespace, name });
  const secret = await kube.find<Secret>(path, { signal });
  const read = (file: string): string => Buffer.from(secret?.data?.[file] ?? "", "base64").toString();
  const write: SecretFiles["write"] = async (type, files, reason = "other files") => {
    const wanted = Object.entries(files);
    if (wanted.every(([file, text]) => read(file) === text)) return;
    const data = Object.fromEntries(wanted.map(([file, text]) => [file, Buffer.from(text).toString("base64")]));
    // Both writes fail if another replica got there first, so there is never a second authority.
    if (secret) {
      await kube.replace(path, { ...secret, data }, { signal });
    } else {
      const body = { metadata: { name, labels: OWN_LABELS }, type, data };
      await kube.create(pathOf(RESOURCES.secrets, { namespace: kube.namespace }), body, { signal });
    }
    log.info({ secret: name, reason: secret ? reason : "missing" }, "wrote a Secret");
  };
  return { read, write };
}
