import { conditionOf } from "@picket/kinds/conditions";
import type { ApiService } from "@picket/kinds/core";
import { RESOURCES } from "@picket/kinds/resources";
import { ignoreStatus, type Kube } from "@picket/kube";
import {
  addRemoval,
  change,
  nameOf,
  type RemovalAccount,
  type RemovalContext,
  type Right,
  rightTo,
} from "@picket/kube/removal";
import type { Service } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { Backoff, pause, retry, until } from "@picket/service/tasks";
import {
  API_GROUPS,
  API_SERVICES,
  type ApiGroup,
  answers,
  apiServiceNames,
  describeServer,
  findOwners,
  isPickets,
  listApiServices,
  writeApiService,
} from "./api-services.ts";
import {
  findNamed,
  findReturned,
  isBackAndUnavailable,
  isOwed,
  manifestOf,
  mergeOriginals,
  ORIGINALS,
  readOriginals,
  writeOriginals,
} from "./originals.ts";

const LOOK_EVERY_MS = 10_000;
/** An APIService that was given back shows Picket's status until the API server has tried the earlier owner. */
const STALE_STATUS_MS = 2000;
const WAIT_FOR_OWNER = { timeoutMs: 15_000, everyMs: 500 };

type StepContext = Omit<RemovalContext, "onFailure">;

export interface BootstrapRemovalOptions {
  readonly kube: Kube;
  readonly deployment: string;
  readonly serve: readonly ApiGroup[];
}

/** Sees to it that no APIService is left with nothing behind it when bootstrap, or a group's component, is deleted. */
export function addBootstrapRemoval(service: Service, options: BootstrapRemovalOptions): RemovalAccount {
  const { kube, deployment, serve } = options;
  const { log } = service;
  const onError = (error: unknown, earlierFailures: number): void => {
    if (earlierFailures === 2) log.warn({ error: describeError(error) }, "cannot keep copies of replaced APIServices");
  };
  service.run(async (signal) => {
    const print = (line: string): void => log.warn(line);
    const context = { kube, namespace: kube.namespace, dryRun: false, signal, print };
    while (!signal.aborted) {
      await retry(() => prepareRemoval(context, serve), signal, onError, new Backoff(500, 15_000));
      await pause(LOOK_EVERY_MS, signal);
    }
  });
  return addRemoval(service, { kube, deployment, rights: () => removalRights(serve), undo: giveBackApiServices });
}

function removalRights(serve: readonly ApiGroup[]): Right[] {
  return [
    rightTo(["list"], API_SERVICES),
    rightTo(["update", "delete"], API_SERVICES, API_GROUPS.flatMap(apiServiceNames)),
    ...serve.map((group) => rightTo(["create", "patch"], API_SERVICES, apiServiceNames(group))),
    rightTo(["get", "delete"], RESOURCES.configMaps, [ORIGINALS.name]),
  ];
}

/**
 * Copies each original, and then gives the APIService that replaced it the owner that Picket's others have. So
 * Kubernetes deletes it with the manifests even if bootstrap is not running, and the original can still be put back.
 */
async function prepareRemoval(context: StepContext, serve: readonly ApiGroup[]): Promise<void> {
  const { kube, namespace, signal } = context;
  const stored = await readOriginals(kube, signal);
  const all = await listApiServices(kube, signal);
  const originals = mergeOriginals(stored, all, namespace);
  const owed = originals.filter((original) => isOwed(original, all, namespace, serve));
  const released = originals.filter((each) => !owed.includes(each) && !serve.includes(each.spec.group as ApiGroup));
  await Promise.all(released.map((original) => deleteIfDead(context, original)));
  signal.throwIfAborted();
  await writeOriginals(kube, stored, owed, signal);

  for (const ours of all.filter((each) => isPickets(each, namespace) && !each.metadata.ownerReferences?.length)) {
    const ownerReferences = await findOwners(kube, signal);
    if (ownerReferences.length === 0 || !findNamed(owed, ours)) continue;
    const object = { ...ours, metadata: { ...ours.metadata, ownerReferences } };
    await writeApiService(kube, { action: "renew", object }, signal);
  }
}

/** Drops the copies of APIServices that another server has registered since, as after a removal long ago. */
export async function forgetReturnedOriginals({ kube, namespace, dryRun, signal }: RemovalContext): Promise<void> {
  if (dryRun) return;
  const stored = await readOriginals(kube, signal);
  const all = await listApiServices(kube, signal);
  const isNeeded = (original: ApiService): boolean =>
    isOwed(original, all, namespace, API_GROUPS) || isBackAndUnavailable(original, all);
  await writeOriginals(kube, stored, stored.filter(isNeeded), signal);
}

/** Gives back what was taken over, also if Kubernetes has deleted it, and deletes the rest. It is safe to repeat. */
export async function giveBackApiServices(context: RemovalContext): Promise<void> {
  const { kube, namespace, dryRun, signal } = context;
  // Picket's own APIServices hold their originals too, so they can be given back without the copies.
  const stored = await readOriginals(kube, signal).catch((error: unknown) => {
    context.onFailure(nameOf(RESOURCES.configMaps, { metadata: ORIGINALS }), error);
    return [];
  });
  try {
    const all = await listApiServices(kube, signal);
    const originals = mergeOriginals(stored, all, namespace);
    const ours = all.filter((each) => isPickets(each, namespace));
    for (const object of ours.filter((each) => !findNamed(originals, each))) {
      const what = `${nameOf(API_SERVICES, object)}: deleted`;
      await change(context, what, () => writeApiService(kube, { action: "delete", object }, signal));
    }
    for (const original of originals.filter((each) => isOwed(each, all, namespace, API_GROUPS))) {
      const what = `${nameOf(API_SERVICES, original)}: given back to its earlier owner`;
      await change(context, what, () => putBack(context, original, findNamed(ours, original)));
    }
    if (dryRun) return;
    await Promise.all(originals.map((original) => deleteIfDead(context, original)));
    signal.throwIfAborted();
    await writeOriginals(kube, stored, [], signal);
  } catch (error) {
    context.onFailure(API_SERVICES.plural, error);
  }
}

async function putBack({ kube, signal }: StepContext, original: ApiService, ours?: ApiService): Promise<void> {
  if (ours) {
    const metadata = { ...original.metadata, resourceVersion: ours.metadata.resourceVersion };
    const restore = writeApiService(kube, { action: "restore", object: { ...original, metadata } }, signal);
    // The garbage collector may have been quicker.
    if (await restore.then(() => true, ignoreStatus(404))) return;
  }
  await writeApiService(kube, { action: "create", object: original }, signal);
}

/** The earlier owner may be gone by now, and its APIService would then block the deletion of every namespace. */
async function deleteIfDead({ kube, signal, print }: StepContext, original: ApiService): Promise<void> {
  let dead: ApiService | undefined;
  const isDecided = async (): Promise<boolean> => {
    const found = findReturned(await listApiServices(kube, signal), original);
    const available = conditionOf(found, "Available");
    // The status may still be Picket's, so a request must pass too.
    const isAlive = found && available?.status === "True" && (await answers(kube, found, signal));
    dead = isAlive ? undefined : found;
    return !dead || available?.reason === "ServiceNotFound";
  };
  await pause(STALE_STATUS_MS, signal);
  await until(isDecided, signal, WAIT_FOR_OWNER);
  if (!dead || signal.aborted) return;
  await writeApiService(kube, { action: "delete", object: dead }, signal).catch(ignoreStatus(404));
  const advice = `Once it runs again, apply ${JSON.stringify(manifestOf(original))}`;
  print(`${nameOf(API_SERVICES, original)}: deleted, because ${describeServer(original)} does not answer. ${advice}`);
}
