import { Bus, type BusOptions, type NatsSecrets } from "@picket/bus";
import { type Fault, type FaultReport, writeFaults } from "@picket/bus/faults";
import { publishMembership } from "@picket/bus/federation";
import { dropFormerStores } from "@picket/bus/former-stores";
import { provisionStores } from "@picket/bus/provision";
import { expiryMs, issue, type KeyPair } from "@picket/certificates";
import type { Kube } from "@picket/kube";
import { runService, type ServiceOptions } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { pause, retry, Wakeup } from "@picket/service/tasks";
import { Gauge } from "prom-client";
import { EdgeFolder } from "./edges.ts";
import { etcdOperatorFaults } from "./etcd-operator.ts";
import { NatsDirector, usesShippedNats } from "./nats-servers/director.ts";
import { clientIdentity } from "./nats-users.ts";
import { NodeIdentities, type NodeIdentityOptions } from "./node-identities.ts";
import { ApiRegistration, type ApiRegistrationOptions } from "./registration.ts";
import { addBootstrapRemoval } from "./removal.ts";
import { reconcileSecrets } from "./secrets.ts";

const RECONCILE_EVERY_MS = 15_000;
const WAITING_EVERY_MS = 1000;

export interface BootstrapOptions extends ServiceOptions, ApiRegistrationOptions, NodeIdentityOptions {
  readonly kube: Kube;
  /** Without it, no streams are made. */
  readonly bus: BusOptions | undefined;
  readonly streamReplicas: number;
  readonly certificateValidMs: number;
  /** The Deployment that runs this process. When it is deleted, the APIServices are given back. */
  readonly deployment?: string;
  /** The folder of the edges' tokens, which makes this cluster a hub. */
  readonly edgesDir?: string;
  readonly hubNames?: readonly string[];
  readonly acceptsHubChecks?: boolean;
}

/** Runs for the life of an installation, because certificates age and a wiped bus needs its streams again. */
export function runBootstrap(options: BootstrapOptions, signal: AbortSignal): Promise<void> {
  return runService("bootstrap", options, signal, async (service) => {
    const {
      kube,
      log,
      certificateValidMs: validMs,
      edgesDir,
      hubNames,
      acceptsHubChecks = false,
      streamReplicas,
    } = options;
    const cluster = options.bus?.cluster;
    const folder = edgesDir === undefined ? undefined : await EdgeFolder.open(edgesDir, cluster, log);
    if (folder) service.run((running) => folder.run(running));
    const registration = new ApiRegistration(service, kube, options);
    const identities = new NodeIdentities(service, options);
    const expiry = new Gauge({
      name: "picket_certificate_expiry_timestamp_seconds",
      help: "When each of Picket's own certificates expires.",
      labelNames: ["secret"],
      registers: [service.registry],
    });
    let authority: KeyPair | undefined;
    let etcdFaults: Fault[] = [];

    const reconcile = async (running: AbortSignal): Promise<boolean> => {
      const wanted = { kube, log, cluster, validMs, edges: folder?.tokens, hubNames, isSplit: options.isSplit };
      const stored = await reconcileSecrets(wanted, Date.now(), running);
      for (const [secret, pair] of stored.pairs) expiry.set({ secret }, expiryMs(pair) / 1000);
      await identities.use(stored);
      authority = stored.authority;
      const settled = await registration.reconcile(authority.cert, running);
      etcdFaults = await etcdOperatorFaults(kube, Date.now(), running);
      return settled;
    };
    const onError = (error: unknown): void =>
      log.warn({ error: describeError(error) }, "cannot reconcile; trying again");
    service.defer(() => kube.close());
    const { deployment, serve } = options;
    const removal = deployment ? addBootstrapRemoval(service, { kube, deployment, serve }) : undefined;
    service.notReadyWhile(() => !authority && "the certificates have not been made yet");
    service.run(async (running) => {
      while (!running.aborted) {
        const settled = await retry(() => reconcile(running), running, onError);
        await pause(settled ? RECONCILE_EVERY_MS : WAITING_EVERY_MS, running);
      }
    });

    if (!options.bus) return;
    // Bootstrap signs its own credential, since it starts before any Secret exists. Flags may name another instead.
    const given = (await options.bus.secrets?.()) ?? {};
    const isClosedBus = options.bus.nats.tls && !Object.values(given).some(Boolean);
    const ownSecrets = async (): Promise<NatsSecrets> => {
      if (!authority) throw new Error("the certificates have not been made yet");
      return { ca: authority.cert, ...(await issue(authority, clientIdentity("bootstrap"), Date.now(), validMs)) };
    };
    const secrets = isClosedBus ? ownSecrets : options.bus.secrets;
    const bus = Bus.open({ ...options.bus, secrets }, service);
    if (isClosedBus) service.run((running) => identities.answerLogins(bus, () => folder?.tokens, running));
    let isProvisioned = false;
    const onProvisioned = (): void => {
      isProvisioned = true;
    };
    service.notReadyWhile(() => !isProvisioned && "the streams have not been made yet");
    service.run((running) => provisionStores(bus, streamReplicas, onProvisioned, running));
    const membership = { edges: () => folder?.tokens.keys() ?? [], acceptsHubChecks };
    service.run((running) => publishMembership(bus, membership, running, streamReplicas));
    const faultsChanged = new Wakeup();
    const onFaultsChanged = (): void => faultsChanged.wake();
    const director = usesShippedNats(bus.options)
      ? new NatsDirector({ kube, log, bus: bus.options, isClosedBus, onFaultsChanged })
      : undefined;
    if (director) service.run((running) => director.run(running));
    if (director && isClosedBus) service.run((running) => dropFormerStores(bus, running));
    const report = (): FaultReport => ({
      faults: [
        ...(registration.faults ?? []),
        ...etcdFaults,
        ...identities.faults,
        ...(director?.faults ?? []),
        ...(removal?.faults ?? []),
      ],
      complete: registration.faults !== undefined,
    });
    service.run((running) => writeFaults(bus, "bootstrap", report, faultsChanged, running, streamReplicas));
  });
}
