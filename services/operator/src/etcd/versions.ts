/** Earlier releases of 3.5 can leave membership records behind that break 3.6. */
const FIRST_TO_REACH_3_6 = "3.5.26";

const minorOf = (version: string): number => Number(version.split(".")[1]);

export const compareVersions = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** Why a cluster whose oldest member runs `from` cannot be rolled to `to`, if it cannot. */
export function refuseVersion(from: string, to: string): string | undefined {
  const [now, wanted] = [minorOf(from), minorOf(to)];
  if (wanted < now) return `etcd cannot be rolled back from ${from} to ${to}, an earlier minor version`;
  if (wanted > now + 1) return `etcd cannot jump from ${from} to ${to}; go to 3.${now + 1} first`;
  if (now === 5 && wanted === 6 && compareVersions(from, FIRST_TO_REACH_3_6) < 0) {
    return `etcd cannot go from ${from} to ${to} safely; go to ${FIRST_TO_REACH_3_6} or later first`;
  }
  return undefined;
}

/** The program that works on snapshot files. */
export const snapshotTool = (version: string): string => (minorOf(version) < 5 ? "etcdctl" : "etcdutl");
