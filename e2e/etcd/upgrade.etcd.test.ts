import { startNats } from "@picket/testkit";
import { createNamespace } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { SLOW } from "../testing/installation.ts";
import { etcdctlIn, put, readAll, startWriter } from "./testing/keys.ts";
import {
  makeDefaultClass,
  prepareLab,
  provideVolume,
  RCLONE_IMAGE,
  smallestCluster,
  UNPROTECTED,
  userIn,
} from "./testing/lab.ts";

test("what the released operator made goes on running under this one", { timeout: 900_000 }, async () => {
  const [lab, nats, namespace] = await Promise.all([prepareLab(), startNats(), createNamespace()]);
  const released = await lab.startReleased(nats.url);
  const user = userIn(namespace);
  const demo = "etcdcluster/demo";
  await Promise.all([0, 1].map(() => provideVolume(namespace)));
  await makeDefaultClass(namespace);
  await user.claim("backups", namespace);
  await user.create("EtcdCluster", "demo", smallestCluster(lab.older));
  const before = await user.settled("demo");
  const url = await user.clientUrl("demo");
  await put(url, "kept", "yes");
  const backup = { clusterName: "demo", store: { volume: { claimName: "backups" } }, rcloneImage: RCLONE_IMAGE };
  await user.create("EtcdBackup", "old", backup);
  await user.until("etcdbackup/old", "Stored");
  const pods = async () =>
    (await user.read("pods", "-l", "picket.dev/etcd-cluster=demo")).items.map(({ metadata }) => metadata.uid);
  const podsBefore = await pods();
  const writer = startWriter(url);

  await released.stop();
  const operator = await lab.startOperator(nats.url);
  await user.until(demo, "EarlierDefaults", "Protected");
  await user.until(demo, "EarlierMembers", "Compacting");
  expect(operator.lines.filter(({ msg }) => msg === "upgraded a CRD")).toHaveLength(3);
  await user.create("EtcdBackup", "new", backup);
  await user.until("etcdbackup/new", "Stored");
  expect((await user.settled("demo")).members).toEqual(before.members);
  expect(await pods()).toEqual(podsBefore);

  // New members are made like the old ones, but compact.
  await user.edit(demo, { size: 1, keepHistorySeconds: 3600 });
  await user.settled("demo");
  await user.until(demo, "Periodic", "Compacting");
  await user.edit(demo, UNPROTECTED);
  await user.until(demo, "AsSpecified", "Protected");
  expect(await user.settled("demo")).toMatchObject({ clusterID: before.clusterID, healthy: 1 });
  expect(await user.names("secrets,pvc")).toEqual(["backups"]);
  await writer.stop();
  expect(Object.keys(writer.acknowledged).length).toBeGreaterThan(10);
  expect(await readAll(url)).toMatchObject({ kept: "yes", ...writer.acknowledged });

  const clusterSpec = smallestCluster(lab.older, { size: 1 });
  await user.create("EtcdRestore", "back", {
    backupName: "old",
    clusterName: "copy",
    clusterSpec,
    rcloneImage: RCLONE_IMAGE,
  });
  expect((await user.until("etcdrestore/back", "Restored")).message).toContain("cannot raise the revision");
  await user.until("etcdcluster/copy", "VolumesAndTLS", "Protected");
  const etcdctl = etcdctlIn(await user.clientPod("client", lab.newer, "copy-client-tls"), "copy");
  await expect.poll(() => etcdctl("get", "", "--prefix"), SLOW).toBe("kept\nyes\n");
  expect(JSON.stringify(operator.lines)).not.toContain("forbidden");
});
