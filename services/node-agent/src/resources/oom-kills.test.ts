import { expect, test } from "vitest";
import { fakeHost, idOf, uidOf } from "./testing/host.ts";
import { measuring } from "./testing/sweeps.ts";

async function setUp(version, numbers = {}) {
  const host = fakeHost(version);
  const web = host.pod("shop", "web", { app: numbers, proxy: {} });
  const { sweep, logKill } = measuring(host);
  await sweep();
  const kills = async (afterMs) =>
    Object.fromEntries(
      Object.values((await sweep(afterMs)).cgroups).flatMap(({ path, reading }) =>
        reading.oomKills ? [[path, reading.oomKills]] : [],
      ),
    );
  return { host, web, sweep, logKill, kills };
}

test("on v2 a kill that only the pod's counter saw goes to the container that ended", async () => {
  const { host, web, sweep, logKill, kills } = await setUp("v2");
  host.removeCgroup(web.app.path);
  host.cgroup(web.path, { oomKills: 1 });
  const second = web.add("app", {}, 1);
  expect(await kills()).toEqual({ [web.path]: 1, [web.app.path]: 1 });

  await logKill(web.app.path);
  expect(await kills()).toEqual({ [web.path]: 1, [web.app.path]: 1 });
  expect((await sweep()).cgroups).toMatchObject({
    [web.app.path]: { ended: true, container: "app", reading: { memory: null } },
    [second.path]: { ended: false, reading: { oomKills: 0, earlierOomKills: 1 } },
  });
});

test("no container is blamed when several ended together", async () => {
  const { host, web, kills } = await setUp("v2");
  host.removeCgroup(web.app.path);
  host.removeCgroup(web.proxy.path);
  host.cgroup(web.path, { oomKills: 1 });
  expect(await kills()).toEqual({ [web.path]: 1 });
});

test("on v1 the kernel's log counts the kill of a container that no sweep saw", async () => {
  const { host, web, logKill, kills } = await setUp("v1");
  const brief = web.add("brief");
  host.removeCgroup(brief.path);
  await logKill(`/outer${brief.path}`);
  expect(await kills()).toEqual({ [web.path]: 1, [brief.path]: 1 });
});

test("a container that is killed before it has a name gets it later", async () => {
  const { host, web, sweep, logKill } = await setUp("v1");
  const id = idOf("early");
  await logKill(`${web.path}/${id}`);
  host.name({ namespace: "shop", pod: "web", uid: web.uid, container: "app", id });
  expect((await sweep()).cgroups[web.app.path].reading.earlierOomKills).toBe(1);
});

test("a kill that both the log and the counter saw counts once, on top of those before the agent started", async () => {
  const { host, web, logKill, kills } = await setUp("v1", { oomKills: 2 });
  await logKill(web.app.path);
  host.cgroup(web.app.path, { oomKills: 3 });
  expect(await kills()).toEqual({ [web.path]: 3, [web.app.path]: 3 });
  await logKill(web.app.path);
  host.removeCgroup(web.app.path);
  expect(await kills()).toEqual({ [web.path]: 4, [web.app.path]: 4 });
});

test("an ended container is dropped after an hour, while its pod and its successor keep the count", async () => {
  const { host, web, sweep, kills } = await setUp("v1", { oomKills: 1 });
  host.removeCgroup(web.app.path);
  const second = web.add("app", {}, 1);
  expect(await kills(3_600_000)).toEqual({ [web.path]: 1 });
  expect((await sweep()).cgroups[second.path].reading.earlierOomKills).toBe(1);

  host.removeCgroup(web.path);
  expect(await kills()).toEqual({ [web.path]: 1 });
  expect(await kills(3_600_000)).toEqual({});
});

test("a service keeps its count when it restarts, and another node's pod is not counted", async () => {
  const { host, logKill, kills } = await setUp("v1");
  const path = "/system.slice/db.service";
  host.cgroup(path, { oomKills: 1 });
  expect(await kills()).toEqual({ [path]: 1 });
  host.cgroup(path, { oomKills: 0 });
  await logKill(path);
  await logKill(`${path}/worker`);
  await logKill(`/kubepods/pod${uidOf("elsewhere")}/${idOf("elsewhere")}`);
  expect(await kills()).toEqual({ [path]: 2 });
});

test.each([
  ["Linux 5.17", (groupKills) => `oom_group_kill ${groupKills}\n`],
  ["Linux 5.15", () => ""],
])("on v2 a container that is killed as a group counts once, for its pod and its node too: %s", async (_, tail) => {
  const { host, web, logKill, kills } = await setUp("v2");
  const write = (path, file, text) => host.write(`sys/fs/cgroup${path}/${file}`, text);
  const killGroup = ({ path }, { processes, inAll, groupsInAll }) => {
    write(path, "memory.oom.group", "1\n");
    write(path, "memory.events", `oom_kill ${processes}\n${tail(1)}`);
    for (const parent of [web.path, "/kubepods"]) {
      write(parent, "memory.events", `oom_kill ${inAll}\n${tail(groupsInAll)}`);
      write(parent, "memory.events.local", "oom_kill 0\n");
    }
    host.write("proc/vmstat", `oom_kill ${inAll}\n`);
  };
  killGroup(web.app, { processes: 2, inAll: 2, groupsInAll: 1 });
  await logKill(web.app.path);
  expect(await kills()).toEqual({ "/": 1, "/kubepods": 1, [web.path]: 1, [web.app.path]: 1 });

  // With no line in the log, and gone before a sweep could see its own counter.
  killGroup(web.proxy, { processes: 9, inAll: 11, groupsInAll: 2 });
  host.removeCgroup(web.proxy.path);
  expect(await kills()).toEqual({ "/": 2, "/kubepods": 2, [web.path]: 2, [web.app.path]: 1, [web.proxy.path]: 1 });
});

test.each(["oom_group_kill 0\n", ""])("on v2 processes that are killed one by one each count: %j", async (tail) => {
  const { host, web, kills } = await setUp("v2");
  for (const file of ["memory.events", "memory.events.local"]) {
    host.write(`sys/fs/cgroup${web.app.path}/${file}`, `oom_kill 3\n${tail}`);
  }
  expect(await kills()).toEqual({ [web.path]: 3, [web.app.path]: 3 });
});

test("a sweep in the middle of a group's kill does not count its later processes, but a lone kill after it counts", async () => {
  const { host, kills } = await setUp("v2");
  const ofNode = async (processes, groupKills) => {
    host.cgroup("/kubepods", { oomKills: processes, groupKills });
    host.write("proc/vmstat", `oom_kill ${processes}\n`);
    return (await kills())["/"];
  };
  expect([await ofNode(3, 1), await ofNode(8, 1), await ofNode(9, 1)]).toEqual([1, 1, 2]);
});
