import type { IncomingHttpHeaders } from "node:http";
import { get } from "node:https";
import type { Fault } from "@picket/bus/faults";
import { conditionOf } from "@picket/kinds/conditions";
import type { ApiService } from "@picket/kinds/core";
import type { Kube } from "@picket/kube";
import type { Service } from "@picket/service";
import { Gauge } from "prom-client";
import {
  ADD_ON_LABEL,
  API_GROUPS,
  type ApiGroup,
  type ApiServiceWrite,
  isPickets,
  planRelease,
} from "./api-service-plan.ts";
import { answers, findOwners, listApiServices, writeApiService } from "./api-services.ts";
import { isApart, type MovePlan, planMove } from "./autoscaling-plan.ts";
import { GiveBacks } from "./give-backs.ts";
import { AUTOSCALING_SERVICE, GIVEN_BACK_CONFIG_MAP, METRICS_API_SERVICE } from "./names.ts";
import { type GroupPlan, looksAvailable, onProbation, planGroup } from "./probation.ts";

export interface ApiRegistrationOptions {
  readonly serve: readonly ApiGroup[];
  readonly takeOver: readonly ApiGroup[];
  /** Whether the parts of metrics-api run, so that picket-autoscaling should get the groups that autoscalers read. */
  readonly isSplit?: boolean;
}

/** Keeps the cluster's APIServices in step with the groups that Picket is asked to serve. */
export class ApiRegistration {
  readonly #service: Service;
  readonly #kube: Kube;
  readonly #options: ApiRegistrationOptions;
  readonly #blocked: Gauge<"group">;
  readonly #warnings = new Map<ApiGroup, string | undefined>();
  #faults: readonly Fault[] | undefined;

  constructor(service: Service, kube: Kube, options: ApiRegistrationOptions) {
    this.#service = service;
    this.#kube = kube;
    this.#options = options;
    this.#blocked = new Gauge({
      name: "picket_api_group_blocked",
      help: "Whether an API group that Picket is asked to serve has another owner.",
      labelNames: ["group"],
      registers: [service.registry],
    });
  }

  /** The groups that Picket is asked to serve and does not. Undefined until the cluster has been looked at. */
  get faults(): readonly Fault[] | undefined {
    return this.#faults;
  }

  /** Resolves with false while a group waits for metrics-api to answer, or is on probation. */
  async reconcile(authority: string, signal: AbortSignal): Promise<boolean> {
    const kube = this.#kube;
    const { namespace } = kube;
    // In this order, a replica that sees a group which another has given back also sees the record of that.
    const all = await listApiServices(kube, signal);
    const giveBacks = await GiveBacks.read(kube, signal);
    const owners = await findOwners(kube, signal);
    const caBundle = Buffer.from(authority).toString("base64");
    const unproven = onProbation(all, namespace);
    const nowMs = Date.now();
    const answering = await answeringOf(kube, unproven, nowMs, signal);
    const faults: Fault[] = [];
    let settled = unproven.length === 0;
    for (const group of API_GROUPS) {
      const isWanted = this.#options.serve.includes(group);
      const giveBack = giveBacks.of(group);
      const claim = { namespace, caBundle, owners, nowMs, takeOver: this.#options.takeOver.includes(group) };
      const plan: GroupPlan = isWanted
        ? planGroup(group, { all, giveBack, answering }, claim)
        : { steps: planRelease(group, all, namespace), giveBack: undefined, isGivenBack: false };
      if (plan.giveBack !== giveBack) await giveBacks.set(group, plan.giveBack, signal);
      const ofGroup = isWanted ? faultsOfGroup(group, plan, all, namespace) : [];
      this.#report(group, ofGroup[0]);
      faults.push(...ofGroup);
      for (const step of plan.steps) {
        if (step.action === "leave") continue;
        const isNew = step.action === "create" || step.action === "take over";
        if (isNew) settled = false;
        // An APIService with nothing behind it breaks discovery, and so the deletion of namespaces.
        if (isNew && !(await askService(METRICS_API_SERVICE, group, namespace, authority))) continue;
        await this.#write(step, signal);
      }
      const ours = all.filter((one) => one.spec.group === group && isPickets(one, namespace));
      const isIdle = plan.steps.length === 0 && !ours.some((one) => unproven.includes(one));
      if (group === "status.picket.dev" || !isIdle) continue;
      const { obstacle, isWaiting } = await this.#move(group, ours, authority, signal);
      if (isWaiting) settled = false;
      if (!obstacle || ofGroup.length > 0) continue;
      const detail = `${METRICS_API_SERVICE} serves ${group}, so its answers may wait for pages and scrapes: ${obstacle}`;
      faults.push({ kind: "Service", name: AUTOSCALING_SERVICE, reason: "not_apart", detail });
    }
    this.#faults = faults;
    return settled;
  }

  /** Leads a group's APIServices to the right one of the two Services. Resolves with what keeps it from that. */
  async #move(group: ApiGroup, ours: readonly ApiService[], authority: string, signal: AbortSignal): Promise<MovePlan> {
    const isWanted = this.#options.isSplit ?? false;
    if (!ours.some((one) => isWanted || isApart(one))) return {};
    const settingsOf = async (host: string): Promise<string[] | undefined> => {
      const headers = await askService(host, group, this.#kube.namespace, authority);
      return headers?.["picket-settings"]?.toString().split(" ").filter(Boolean);
    };
    const [metricsApi, autoscaling] = await Promise.all([METRICS_API_SERVICE, AUTOSCALING_SERVICE].map(settingsOf));
    const plans = ours.map((one) => planMove(one, isWanted, { metricsApi, autoscaling }, Date.now()));
    for (const { move } of plans) if (move) await this.#write(move, signal);
    return plans.find(({ obstacle }) => obstacle) ?? {};
  }

  async #write(write: ApiServiceWrite, signal: AbortSignal): Promise<void> {
    await writeApiService(this.#kube, write, signal);
    this.#service.log.info({ apiService: write.object.metadata.name, action: write.action }, "wrote an APIService");
  }

  /** Warns once of each fault that a person must mend. */
  #report(group: ApiGroup, fault: Fault | undefined): void {
    this.#blocked.set({ group }, Number(fault?.reason === "blocked"));
    const warning = fault?.reason === "blocked" || fault?.reason === "given_back" ? fault.detail : undefined;
    if (warning && warning !== this.#warnings.get(group)) this.#service.log.warn("%s: %s", group, warning);
    this.#warnings.set(group, warning);
  }
}

export function faultsOfGroup(
  group: ApiGroup,
  { steps, giveBack, isGivenBack }: GroupPlan,
  all: readonly ApiService[],
  namespace: string,
): Fault[] {
  const fault = (reason: string, detail: string): Fault[] => [{ kind: "APIGroup", name: group, reason, detail }];
  if (isGivenBack) {
    const mend = "Open the control plane's way to its port, or add the component host-network";
    const retry = `"kubectl -n ${namespace} delete configmap ${GIVEN_BACK_CONFIG_MAP}"`;
    const what = `it was given back, because the API server could not use ${METRICS_API_SERVICE}`;
    return fault("given_back", `${what}. ${mend}; then run ${retry}. The cause: ${giveBack?.cause}`);
  }
  const other = steps.find((step) => step.action === "leave");
  if (other) {
    const mend = other.isManaged
      ? `its label ${ADD_ON_LABEL} says that the provider would undo a take-over, so stop asking bootstrap for this group`
      : `give bootstrap --take-over ${group} to replace that`;
    return fault("blocked", `it is served by ${other.owner} and is left alone; ${mend}`);
  }
  const ours = all.filter((one) => one.spec.group === group && isPickets(one, namespace));
  if (ours.length === 0) return fault("not_registered", `it is registered once ${METRICS_API_SERVICE} answers`);
  const down = ours.map((one) => conditionOf(one, "Available")).find((available) => available?.status === "False");
  return down ? fault("unavailable", `the API server cannot use it: ${down.message ?? "no reason is given"}`) : [];
}

/** The names of those that answer through the API server. A status alone may be older than the take-over. */
async function answeringOf(
  kube: Kube,
  apiServices: readonly ApiService[],
  nowMs: number,
  signal: AbortSignal,
): Promise<Set<string>> {
  const ask = async (one: ApiService): Promise<string[]> =>
    (await answers(kube, one, signal)) ? [one.metadata.name] : [];
  const names = await Promise.all(apiServices.filter((one) => looksAvailable(one, nowMs)).map(ask));
  return new Set(names.flat());
}

/**
 * The headers of a Service's answer, if it serves the group. A Service leads to ready pods only, so an answer shows
 * readiness and the right certificate too.
 */
function askService(
  host: string,
  group: ApiGroup,
  namespace: string,
  ca: string,
): Promise<IncomingHttpHeaders | undefined> {
  const options = { host, path: `/readyz/${group}`, servername: `${host}.${namespace}.svc`, ca, agent: false };
  return new Promise((resolve) => {
    const request = get({ ...options, signal: AbortSignal.timeout(2000) }, (response) => {
      resolve(response.statusCode === 200 ? response.headers : undefined);
      response.destroy();
    });
    request.on("error", () => resolve(undefined));
  });
}
