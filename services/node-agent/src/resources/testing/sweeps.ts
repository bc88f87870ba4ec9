import { cleanUp } from "@picket/testkit";
import { ContainerNames } from "../../containers/names.ts";
import { Files } from "../files.ts";
import { OomKills } from "../oom-kills.ts";
import { Sweeper } from "../sweeper.ts";

/** The agent's measuring, one sweep at a time. A read error fails the test unless `onError` is given. */
export function measuring(
  host,
  {
    descriptors = undefined,
    onError = (_, error) => {
      throw error;
    },
  } = {},
) {
  const names = new ContainerNames(host.root);
  const sweeper = new Sweeper(new Files(onError, descriptors), host.root, names);
  const oomKills = new OomKills(names);
  cleanUp(() => sweeper.close());
  let nowMs = 0;
  return {
    sweep(afterMs = 5000) {
      nowMs += afterMs;
      const measured = sweeper.sweep();
      const units = oomKills.apply(measured.units, nowMs);
      const cgroups = Object.fromEntries(units.flatMap((unit) => unit.cgroups).map((cgroup) => [cgroup.path, cgroup]));
      return { ...measured, units, cgroups };
    },
    logKill: (path) => oomKills.log(path, nowMs),
  };
}
