import type { CheckOwner, CheckSpec } from "@picket/bus/checks";
import { type ContainerProbe, endpointOf, type ProbeKind } from "@picket/kinds/container-probe";
import type { Container, Pod } from "@picket/kinds/core";
import { type Kube, type KubeObject, pathOf, RESOURCES } from "@picket/kube";
import { startExec } from "@picket/kube/exec";
import { formatAddress } from "@picket/service/address";
import pLimit from "p-limit";
import { runCommands } from "./commands.ts";
import type { NetworkRuns } from "./network.ts";
import { type HealthCheckPermissions, refusalOf } from "./permissions.ts";
import { containerOf, expandCommand, resolvePort } from "./pods.ts";
import type { Cause, OnRunReport } from "./report.ts";

/** The limit is for each HealthCheck, so that one with slow commands holds up no other. */
const COMMANDS_AT_ONCE = 16;

export interface ProbeRunnerOptions extends HealthCheckPermissions {
  readonly kube: Kube;
  /** Undefined when the controller has no bus. */
  readonly network: Pick<NetworkRuns, "subscribe"> | undefined;
  readonly location: string;
  readonly userAgent: string;
}

/** One probe of one container. */
export interface ProbeInstance {
  readonly kind: ProbeKind;
  readonly probe: ContainerProbe;
  /** Only its name and UID. A whole pod here would keep that version in memory for as long as the probe runs. */
  readonly pod: KubeObject;
  readonly podIP: string | undefined;
  readonly container: Container;
  readonly containerId: string;
}

/** Runs one HealthCheck's probes: commands through the API server, and the rest on the probers. */
export class ProbeRunner {
  readonly #owner: CheckOwner;
  readonly #options: ProbeRunnerOptions;
  readonly #admit = pLimit(COMMANDS_AT_ONCE);

  constructor(owner: CheckOwner, options: ProbeRunnerOptions) {
    this.#owner = owner;
    this.#options = options;
  }

  /** Reports on each run until abort. Resolves at once, with the reason, if the probe cannot run at all. */
  async run(instance: ProbeInstance, onReport: OnRunReport, signal: AbortSignal): Promise<Cause | undefined> {
    const { kind, probe, pod, container } = instance;
    const { kube, network } = this.#options;
    const refusal = refusalOf(kind, probe, this.#options);
    if (refusal) return refusal;
    if (probe.exec) {
      const written = probe.exec.command;
      const target = { namespace: this.#owner.namespace, pod: pod.metadata.name, container: container.name };
      let command: string[] | undefined;
      const start = async (running: AbortSignal) => {
        command ??= await this.#expand(instance, written, running);
        return startExec(kube, { ...target, command }, running);
      };
      await runCommands({ start, admit: this.#admit }, probe, onReport, signal);
      return undefined;
    }
    if (!network) return { reason: "NoBus", message: "network probes run only if the controller has --nats" };
    const check = this.#checkFor(instance);
    if ("reason" in check) return check;
    await network.subscribe(this.#owner, check, onReport, signal);
    return undefined;
  }

  async #expand({ pod, container }: ProbeInstance, command: readonly string[], signal: AbortSignal): Promise<string[]> {
    if (!command.some((argument) => argument.includes("$("))) return expandCommand(container, command);
    const whole = await this.#options.kube.get<Pod>(pathOf(RESOURCES.pods, pod.metadata), { signal });
    return expandCommand(containerOf(whole, container.name) ?? container, command);
  }

  #checkFor({ kind, probe, pod, podIP, container, containerId }: ProbeInstance): CheckSpec | Cause {
    const endpoint = endpointOf(probe);
    const host = endpoint?.host || podIP;
    const port = endpoint && resolvePort(container, endpoint.port);
    if (!host) return { reason: "NoPodAddress", message: "the pod has no address" };
    if (!port) {
      return { reason: "UnknownPort", message: `container ${container.name} has no port named "${endpoint?.port}"` };
    }
    const { httpGet, tcpSocket, grpc } = probe;
    const { location, userAgent } = this.#options;
    const handler = {
      host,
      port,
      httpGet: httpGet && {
        tls: httpGet.scheme === "HTTPS",
        path: httpGet.path,
        headers: httpGet.httpHeaders,
        userAgent,
      },
      tcpSocket: tcpSocket && {},
      grpc: grpc && { service: grpc.service, userAgent },
    };
    return {
      location,
      intervalMs: probe.periodSeconds * 1000,
      // A new container makes a new check, so no result about the old one can reach it.
      labels: { pod: pod.metadata.name, container_id: containerId, probe: kind },
      task: {
        target: formatAddress({ host, port }),
        timeoutMs: probe.timeoutSeconds * 1000,
        handler,
        tenant: this.#owner.namespace,
      },
    };
  }
}
