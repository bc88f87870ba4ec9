import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeChecks } from "@picket/bus/checks";
import { listFiles } from "@picket/documents";
import { untilAborted } from "@picket/service/tasks";
import { background, openBus, tempDir, testLog } from "@picket/testkit";
import { Registry } from "prom-client";
import { ProbeReconciler } from "../reconciler.ts";
import { ProbeReports } from "../reports.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { FileWatcher } from "../watch/file-watcher.ts";
import { NO_MODULES } from "./fixtures.ts";

/** An operator that works only when it is told to. `restart` forgets all but the stored checks. */
export async function operateOnFiles(nats, files, scope = {}) {
  const dir = join(
    tempDir(Object.fromEntries(Object.entries(files).map(([name, text]) => [`probes/${name}`, text]))),
    "probes",
  );
  const { bus } = openBus(nats, dir);
  const checks = await new Promise((resolve) => {
    const hold = (set, signal) => {
      resolve(set);
      return untilAborted(signal);
    };
    background((signal) => writeChecks(bus, "operator", signal, hold));
  });
  const { log, lines } = testLog();
  let source;
  const operator = {
    dir,
    checks,
    async restart() {
      operator.reports = new ProbeReports({ log, registry: new Registry() });
      operator.reconciler = new ProbeReconciler(checks, operator.reports, DEFAULT_SETTINGS, NO_MODULES);
      const whole = { namespaces: [], deniedNamespaces: [], selector: {}, ...scope };
      source = new FileWatcher([dir], whole, operator.reconciler, NO_MODULES, log);
      await operator.save({});
    },
    /** Null deletes a file. */
    async save(changes) {
      for (const [name, text] of Object.entries(changes)) {
        if (text === null) rmSync(join(dir, name));
        else writeFileSync(join(dir, name), text);
      }
      const { files } = await listFiles([dir]);
      await source.load({ texts: new Map(files.map((path) => [path, undefined])), isWhole: true });
      do operator.reconciler.reconcile((query) => source.findTargets(query));
      while (!operator.reconciler.isIdle);
    },
    all: () => checks.owners().flatMap((owner) => [...checks.checksOf(owner).values()]),
    running: () =>
      operator
        .all()
        .map(({ owner, task }) => `${owner.name} ${task.target}`)
        .sort(),
    /** What has been reported since the last call. */
    said: () =>
      lines
        .splice(0)
        .filter(({ files }) => files === undefined)
        .map(({ msg }) => msg.replaceAll(`${dir}/`, "")),
  };
  await operator.restart();
  return operator;
}
