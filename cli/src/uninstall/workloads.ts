import type { Lease, Pod } from "@picket/kinds/core";
import { hasFinished } from "@picket/kinds/pods";
import { type KubeObject, pathOf, RESOURCES } from "@picket/kinds/resources";
import { ignoreStatus } from "@picket/kube";
import { change, deleteRemovalAccount, type RemovalContext, removalAccountOf } from "@picket/kube/removal";
import { UsageError } from "@picket/service/errors";
import { until } from "@picket/service/tasks";

/** The services that write to the cluster. Each could undo a part of the uninstall. */
const WRITERS = ["picket-bootstrap", "picket-controller", "picket-operator", "picket-recorder", "picket-etcd-operator"];
const WAIT = { timeoutMs: 90_000, everyMs: 500 };
/** A service with nothing to clean up stops within this. */
const STOP_MS = 30_000;
const AGENT_FOLDER = "/var/lib/picket";

export async function deleteWriters(context: RemovalContext): Promise<void> {
  const { kube, namespace, signal, dryRun } = context;
  if (!dryRun) await stopWriters(context);
  for (const name of WRITERS) {
    const path = pathOf(RESOURCES.deployments, { namespace, name });
    if (await kube.find(path, { signal })) {
      await change(context, `deployment/${name}: deleted`, () => kube.delete(path, { signal }));
    }
    const role = removalAccountOf(name);
    if (await kube.find(pathOf(RESOURCES.clusterRoles, { name: role }), { signal })) {
      await change(context, `clusterrole/${role}: deleted`, () => deleteRemovalAccount(kube, name, signal));
    }
  }
}

/** They are scaled to zero first, because a deleted service would begin to clean up beside this command. */
async function stopWriters({ kube, namespace, signal }: RemovalContext): Promise<void> {
  for (const name of WRITERS) {
    const path = pathOf(RESOURCES.deployments, { namespace, name });
    await kube.patch(path, "merge", { spec: { replicas: 0 } }, { signal }).catch(ignoreStatus(404));
  }
  const query = { labelSelector: `app.kubernetes.io/name in (${WRITERS.join(",")})` };
  const haveStopped = async (): Promise<boolean> => {
    const { items } = await kube.get<{ items: Pod[] }>(pathOf(RESOURCES.pods, { namespace }), { query, signal });
    const lease = await kube.find<Lease>(pathOf(RESOURCES.leases, { namespace, name: "picket-controller" }), {
      signal,
    });
    return !items.some(mayBeRunning) && !isHeld(lease);
  };
  if (await until(haveStopped, signal, WAIT)) return;
  signal.throwIfAborted();
  throw new UsageError(
    `a controller, operator or bootstrap of the namespace ${namespace} is still running; stop it and try again`,
  );
}

/** A pod on a dead node stays Terminating for ever. Its `deletionTimestamp` is when its grace period ends. */
function mayBeRunning(pod: Pod): boolean {
  const { deletionTimestamp = "", deletionGracePeriodSeconds = 0 } = pod.metadata;
  const toldToStopMs = Date.parse(deletionTimestamp) - deletionGracePeriodSeconds * 1000;
  const hasHadTime = toldToStopMs + STOP_MS < Date.now();
  return !hasFinished(pod) && !hasHadTime;
}

function isHeld(lease: Lease | undefined): boolean {
  const { holderIdentity, renewTime, leaseDurationSeconds = 0 } = lease?.spec ?? {};
  return Boolean(holderIdentity) && Date.parse(renewTime ?? "") + leaseDurationSeconds * 1000 > Date.now();
}

/** Only a pod on each node can reach the agents' folder, so the DaemonSet is turned into its own cleaner. */
export async function emptyAgentFolders(context: RemovalContext): Promise<void> {
  const { kube, namespace, signal, print } = context;
  const path = pathOf(RESOURCES.daemonSets, { namespace, name: "picket-node-agent" });
  if (!(await kube.find(path, { signal }))) return;
  const cleaner = {
    name: "picket",
    command: ["sh", "-c", `cd ${AGENT_FOLDER} && rm -rf ./* ./.[!.]* && touch /dev/shm/done && exec sleep 86400`],
    args: null,
    startupProbe: null,
    livenessProbe: null,
    readinessProbe: { httpGet: null, exec: { command: ["test", "-e", "/dev/shm/done"] }, periodSeconds: 1 },
  };
  const template = { spec: { terminationGracePeriodSeconds: 1, containers: [cleaner] } };
  const isRolledOut = async (): Promise<boolean> => {
    const { metadata, status } = await kube.get<KubeObject & { status: Record<string, number> }>(path, { signal });
    const { observedGeneration, desiredNumberScheduled: desired, updatedNumberScheduled = 0, numberReady = 0 } = status;
    return observedGeneration === metadata.generation && updatedNumberScheduled === desired && numberReady === desired;
  };
  await change(context, `daemonset/picket-node-agent: emptied ${AGENT_FOLDER} and deleted`, async () => {
    const spec = { updateStrategy: { rollingUpdate: { maxUnavailable: "100%" } }, template };
    await kube.patch(path, "strategic", { spec }, { signal });
    const isEmptied = await until(isRolledOut, signal, WAIT);
    if (!isEmptied) print(`warning: some nodes did not answer; remove ${AGENT_FOLDER} on them`);
    await kube.delete(path, { signal });
  });
}
