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
