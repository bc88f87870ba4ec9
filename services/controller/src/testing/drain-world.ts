import { Routing } from "@picket/kube/routing";
import { parseLedger } from "../drains/ledger.ts";
import { LookPace } from "../drains/look-pace.ts";
import { runPass } from "../drains/pass.ts";
import { DEFAULT_DRAIN_SETTINGS } from "../drains/settings.ts";
import { ModelCluster } from "../replay/model-cluster.ts";
import { modelRemediations } from "../replay/simulation.ts";
import { ConditionHistory } from "../taints/history.ts";
import { makeNode, makePolicy } from "./nodes.ts";

export const START_MS = Date.UTC(2027, 0, 4, 12);
export const ZONE = "topology.kubernetes.io/zone";
export const TEMPLATE = { apiVersion: "example.test/v1", kind: "RebootTemplate", namespace: "repairs", name: "reboot" };

/** A pod of the workload that its name begins with. It backs the Service of that name if it has `isBackend`. */
export function makePod(name, node, { isBackend = false, isReady = true, metadata = {}, spec = {} } = {}) {
  const [workload] = name.split("-");
  const ownerReferences = [{ kind: "ReplicaSet", uid: workload, controller: true }];
  const labels = isBackend ? { app: workload } : {};
  return {
    metadata: { namespace: "shop", name, uid: name, labels, ownerReferences, ...metadata },
    spec: { nodeName: node, containers: [], ...spec },
    status: { conditions: [{ type: "Ready", status: isReady ? "True" : "False" }], podIPs: [{ ip: `${name}.ip` }] },
  };
}

export const isReady = (pod) => pod.status.conditions[0].status === "True";

/** Nodes, pods, Services and probes on a clock of the test's. A node has its taint for as long as it is not well. */
export class DrainWorld {
  nowMs = START_MS;
  cluster = new ModelCluster();
  history = new ConditionHistory();
  pods = new Map();
  remediations = new Map();
  /** Says why the API server refuses to evict a pod. */
  refusalOf = (_pod) => undefined;
  onEviction = (_pod) => {};
  evicted = [];
  /** Each is probed every ten seconds, and fails while it has `isDown`. */
  targets = [];
  isProbing = true;
  isInDoubt = false;
  isRead = true;
  pace = new LookPace();
  steps = [];
  standings = new Map();

  /** `zones` gives each node's, by name. */
  constructor(zones, { drains = {}, rule = {}, ...policy } = {}) {
    const sick = { type: "Sick", releaseAfterMs: 60_000, drain: { afterMs: 30_000, ...rule } };
    const settings = { ...DEFAULT_DRAIN_SETTINGS, ...drains };
    this.policy = makePolicy([sick], { cap: { nodes: 10 }, drains: settings, ...policy });
    for (const [name, zone] of Object.entries(zones)) this.addNode(name, zone);
  }

  get ledger() {
    return parseLedger(this.cluster.drainLedger.text, this.nowMs);
  }

  get cordoned() {
    return [...this.cluster.nodes].filter(([, { spec }]) => spec.unschedulable).map(([name]) => name);
  }

  addNode(name, zone) {
    const node = makeNode(name, { conditions: { Sick: "False", Ready: "True" }, labels: zone ? { [ZONE]: zone } : {} });
    this.history.observe(name, this.cluster.put(node), undefined, this.nowMs);
  }

  edit(name, change) {
    const node = this.cluster.nodes.get(name);
    if (node) this.history.observe(name, this.cluster.put({ ...node, ...change(node) }), node, this.nowMs);
  }

  set(name, status, type = "Sick") {
    const tainted = makeNode(name, { own: status === "False" ? [] : ["picket.dev/Sick:NoSchedule"] });
    this.edit(name, ({ metadata, spec, status: { conditions } }) => ({
      status: { conditions: [...conditions.filter((one) => one.type !== type), { type, status }] },
      ...(type === "Sick" && {
        metadata: { ...metadata, annotations: { ...metadata.annotations, ...tainted.metadata.annotations } },
        spec: { ...spec, taints: tainted.spec.taints },
      }),
    }));
  }

  /** As kubectl does it. */
  cordon(name, unschedulable = true) {
    const managedFields = unschedulable
      ? [{ manager: "kubectl", fieldsV1: { "f:spec": { "f:unschedulable": {} } } }]
      : [];
    this.edit(name, ({ metadata, spec }) =>
      Boolean(spec.unschedulable) === unschedulable
        ? {}
        : { metadata: { ...metadata, managedFields }, spec: { ...spec, unschedulable } },
    );
  }

  addPods(...pods) {
    for (const pod of pods) this.pods.set(pod.metadata.name, pod);
  }

  podsOn(node) {
    return [...this.pods.values()].filter(({ spec }) => spec.nodeName === node);
  }

  probe(address, isDown = false) {
    const times = { changedAtMs: this.nowMs, probedAtMs: 0, passedAtMs: 0, failedAtMs: 0, failingSinceMs: 0 };
    const target = { key: address, title: address, address, intervalMs: 10_000, failures: 0, ...times, isDown };
    this.targets.push(target);
    return target;
  }

  view(nodes = new Map(this.cluster.nodes)) {
    const { nowMs, policy, isRead, targets } = this;
    const since = (node, type) => this.history.sinceMs(node, type, nowMs);
    return { nodes, policy, nowMs, since, isInDoubt: () => this.isInDoubt, probes: () => ({ isRead, targets }) };
  }

  /** `send` is told whether a request would do harm if it came late. */
  store(send = async (request, _isHarmful = false) => request()) {
    const remediations = modelRemediations(this.remediations);
    return {
      ...this.cluster.drainStore(send),
      patchNode: (name, patch) => {
        const isCordon = Object.values(patch.metadata.annotations)[0] !== null;
        return this.cluster.drainStore((request) => send(request, isCordon)).patchNode(name, patch);
      },
      podsOn: (node) => send(() => this.podsOn(node).map((pod) => ({ pod, volumes: pod.volumes ?? [] }))),
      servicesIn: () => send(() => ({ slices: this.#slices(), routing: new Routing(new Map(), [], "picket") })),
      evict: (pod, { dryRun = false } = {}) => send(() => this.#evict(pod, dryRun), !dryRun),
      remediations: {
        ...remediations,
        create: (plan, node, options) => send(() => remediations.create(plan, node, options), !options?.dryRun),
        delete: (kind, found) =>
          send(() => this.remediations.get(found.metadata.name) === found && remediations.delete(kind, found)),
      },
    };
  }

  /** One leader makes a pass each second. */
  async run(seconds) {
    for (let second = 0; second < seconds; second++) {
      this.nowMs += 1000;
      if (this.isProbing && this.nowMs % 10_000 === 0) for (const target of this.targets) this.#runProbe(target);
      const { newSteps, standings } = await runPass(this.view(), this.store(), () => this.nowMs, this.pace);
      this.steps.push(...newSteps);
      this.standings = standings;
    }
  }

  /** The node's state, and what it waits for. */
  standing(node) {
    const standing = this.standings.get(node);
    return standing && `${standing.state}: ${standing.detail}`;
  }

  reasons(node) {
    return this.steps.filter((step) => step.node === node).map(({ reason }) => reason);
  }

  #runProbe(target) {
    target.probedAtMs = this.nowMs;
    target[target.isDown ? "failedAtMs" : "passedAtMs"] = this.nowMs;
    target.failures = target.isDown ? target.failures + 1 : 0;
    if (target.failures === 1) target.failingSinceMs = this.nowMs;
  }

  #evict({ metadata: { name } }, dryRun) {
    const pod = this.pods.get(name);
    const refusal = pod && this.refusalOf(pod);
    if (!pod || refusal || dryRun) return refusal;
    this.pods.delete(name);
    this.evicted.push(name);
    this.onEviction(pod);
    return undefined;
  }

  #slices() {
    return [...this.pods.values()]
      .filter(({ metadata }) => metadata.labels.app)
      .map((pod) => {
        const { name, uid, labels } = pod.metadata;
        const backend = { addresses: [`${name}.ip`], hostname: name, nodeName: pod.spec.nodeName, targetRef: { uid } };
        return {
          metadata: { namespace: "shop", name, labels: { "kubernetes.io/service-name": labels.app } },
          endpoints: [{ ...backend, conditions: { ready: true, serving: isReady(pod) } }],
        };
      });
  }
}
