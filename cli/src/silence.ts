import { randomBytes } from "node:crypto";
import { readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { RecordingJson, UptimeListJson } from "@picket/api";
import { kubeTime } from "@picket/kinds/conditions";
import { MAINTENANCE_WINDOWS } from "@picket/kinds/maintenance-window";
import { Kube, keyOf, pathOf, RESOURCES } from "@picket/kube";
import { isLoopback } from "@picket/service/address";
import { describeError, UsageError } from "@picket/service/errors";
import { secretUrl } from "@picket/service/passwords";
import { ApiClient, formatJson, type ReaderFlags } from "./api-client.ts";
import { CommandFailure, type Context } from "./context.ts";
import { printable } from "./table.ts";

/** The end is in the name, so that a file can be cleared away without being read. */
const SILENCE_FILE = /^silence-.*-until-(\d+)\.json$/;

export interface SilenceFlags extends ReaderFlags {
  readonly for: number;
  readonly reason?: string;
  readonly namespace?: string;
  readonly kubeconfig?: string;
  readonly dryRun?: boolean;
}

/** What is to be silenced. */
interface SilenceScope {
  readonly namespace: string;
  readonly probes: readonly string[];
  readonly targets?: readonly string[];
  /** What metrics-api said, if it could be asked. */
  readonly nowMs?: number;
  readonly recording?: RecordingJson;
}

export async function silence(name: string, flags: SilenceFlags, context: Context): Promise<void> {
  const kube = await Kube.load(flags.kubeconfig, context.env);
  try {
    const scope = await findScope(String(secretUrl(name)), flags, kube, context);
    const window = windowOf(scope, flags);
    const undo = flags.dryRun ? undefined : await store(window, scope, flags, kube, context);
    const done = `Silenced until ${window.spec.end} by the MaintenanceWindow ${keyOf(window.metadata)}.\nTo end it early: ${undo}`;
    context.stdout.write(
      `${!undo || flags.output === "json" ? formatJson(window, 2) : done.split("\n").map(printable).join("\n")}\n`,
    );
  } finally {
    kube?.close();
  }
}

/** Only a whole name counts, since silencing more than was meant would hide an outage. */
async function findScope(
  name: string,
  flags: SilenceFlags,
  kube: Kube | undefined,
  context: Context,
): Promise<SilenceScope> {
  const query = { name, namespace: flags.namespace, since: "1s" };
  const list = await new ApiClient(flags, context).get<UptimeListJson>("uptime", query).catch((error: unknown) => {
    if (!kube || !(error instanceof CommandFailure)) throw error;
  });
  if (!list) return findProbe(name, flags, kube as Kube, context);
  const ofProbe = list.targets.filter(({ namespace, probe }) => [probe, `${namespace}/${probe}`].includes(name));
  const matches = ofProbe.length > 0 ? ofProbe : list.targets.filter(({ target }) => target === name);
  const namespaces = [...new Set(matches.map(({ namespace }) => namespace))];
  const [namespace] = namespaces;
  const near = list.targets[0] ? `did you mean ${printable(list.targets[0].target)}?` : '"picket status" lists them';
  if (!namespace) throw new CommandFailure(`no Probe or target has exactly that name; ${near}`);
  if (namespaces.length > 1)
    throw new UsageError(`that name is in the namespaces ${printable(namespaces.join(", "))}; give -n`);
  const probes = [...new Set(matches.map(({ probe }) => probe))];
  return {
    namespace,
    probes,
    targets: ofProbe.length > 0 ? undefined : [name],
    nowMs: Date.parse(list.time),
    recording: list.recording,
  };
}

/** Without a port-forward to metrics-api, a Probe can still be found in the cluster. */
async function findProbe(text: string, flags: SilenceFlags, kube: Kube, { signal }: Context): Promise<SilenceScope> {
  const [, namespace = flags.namespace ?? kube.namespace, name] = /^(?:([-a-z\d]+)\/)?([-a-z\d.]+)$/.exec(text) ?? [];
  const probe = name && (await kube.find(pathOf(RESOURCES.probes, { namespace, name }), { signal }).catch(refuse));
  if (name && probe) return { namespace, probes: [name] };
  throw new CommandFailure(
    `the namespace ${namespace} has no such Probe; give -n, or for a single target give --server`,
  );
}

function windowOf({ namespace, probes, targets, nowMs = Date.now() }: SilenceScope, flags: SilenceFlags) {
  const { apiVersion, kind } = MAINTENANCE_WINDOWS;
  const stem = (probes[0] ?? "")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, 40);
  const metadata = { name: `silence-${stem}-${randomBytes(3).toString("hex")}`, namespace };
  // A window in Picket's own namespace reaches into all, so each Probe is named with its namespace.
  const covered = { probes: probes.map((name) => keyOf({ namespace, name })), targets };
  return {
    apiVersion,
    kind,
    metadata,
    spec: { start: kubeTime(nowMs), end: kubeTime(nowMs + flags.for + 999), ...covered, reason: flags.reason },
  };
}

/** Resolves with the command that removes it again. */
async function store(
  window: ReturnType<typeof windowOf>,
  { recording }: SilenceScope,
  flags: SilenceFlags,
  kube: Kube | undefined,
  { signal }: Context,
): Promise<string> {
  const { name, namespace } = window.metadata;
  // A folder is on this machine only if the server is.
  const isLocal = isLoopback(new URL(flags.server).hostname.replace(/^\[|\]$/g, ""));
  const folder = isLocal && !flags.kubeconfig ? recording?.silencesFolder : undefined;
  if (folder) return `rm ${await writeSilence(folder, window).catch(refuse)}`;
  if (!kube)
    throw new UsageError("give --kubeconfig, or add what --dry-run prints to one of the recorder's --probes files");
  await kube.create(pathOf(MAINTENANCE_WINDOWS, { namespace }), window, { signal }).catch(refuse);
  return `kubectl -n ${namespace} delete maintenancewindow ${name}`;
}

async function writeSilence(folder: string, window: ReturnType<typeof windowOf>): Promise<string> {
  for (const file of await readdir(folder)) {
    if (1000 * Number(SILENCE_FILE.exec(file)?.[1]) < Date.parse(window.spec.start))
      await rm(join(folder, file), { force: true });
  }
  const path = join(folder, `${window.metadata.name}-until-${Date.parse(window.spec.end) / 1000}.json`);
  await writeFile(`${path}.new`, `${JSON.stringify(window, null, 2)}\n`);
  await rename(`${path}.new`, path);
  return path;
}

function refuse(error: unknown): never {
  throw new CommandFailure(`cannot make the MaintenanceWindow: ${describeError(error)}`);
}
