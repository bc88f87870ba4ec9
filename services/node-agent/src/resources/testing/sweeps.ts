import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { cleanUp } from "@picket/testkit";
import { DockerNames } from "../../containers/docker.ts";
import { ContainerNames } from "../../containers/names.ts";
import { Host } from "../../host/host.ts";
import { SweepFiles } from "../files.ts";
import { OomKillHistory } from "../oom-kills.ts";
import { Sweeper } from "../sweeper.ts";

/**
 * The agent's measuring, one sweep at a time. A read error fails the test unless `onError` is given. With `asKernel`,
 * the files are trusted to change only as the kernel's do.
 */
export function measuring(
  host,
  {
    descriptors = undefined,
    asKernel = false,
    onError = (_, error) => {
      throw error;
    },
  } = {},
) {
  const agentHost = new Host(host.root);
  const names = new ContainerNames(agentHost);
  const docker = new DockerNames(agentHost);
  const files = new SweepFiles(agentHost, onError, descriptors);
  if (asKernel) files.isCgroupFilesystem = () => true;
  const sweeper = new Sweeper(files, names);
  const oomKills = new OomKillHistory(names);
  cleanUp(() => sweeper.close());
  let nowMs = 0;
  return {
    async sweep(afterMs = 5000) {
      await names.refresh();
      nowMs += afterMs;
      const measured = sweeper.sweep();
      const units = oomKills.apply(await docker.apply(measured.units, 30_000), nowMs);
      const cgroups = Object.fromEntries(units.flatMap((unit) => unit.cgroups).map((cgroup) => [cgroup.path, cgroup]));
      return { ...measured, bootId: agentHost.bootId(), units, cgroups };
    },
    async logKill(path) {
      await names.refresh();
      oomKills.log(path, await new Promise((resolve) => names.identify(path, resolve)), nowMs);
    },
  };
}

/** The names of the files that this process has open in the cgroups of a container. */
export function openFilesOf(containerId) {
  const links = readdirSync("/proc/self/fd").map((descriptor) => `/proc/self/fd/${descriptor}`);
  // The listing's own descriptor is closed by now.
  const paths = links.filter((link) => lstatSync(link, { throwIfNoEntry: false })).map((link) => readlinkSync(link));
  return paths
    .filter((path) => path.includes(containerId))
    .map((path) => basename(path))
    .sort();
}
