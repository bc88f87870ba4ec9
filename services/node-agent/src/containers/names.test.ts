import { expect, test } from "vitest";
import { fakeHost, idOf, uidOf } from "../resources/testing/host.ts";
import { ContainerNames } from "./names.ts";

const [uid, id] = [uidOf("pod"), idOf("container")];
const path = `/kubepods/burstable/pod${uid}`;

test("a cgroup in a kernel line is named, at any depth and under any prefix", () => {
  const host = fakeHost();
  const names = new ContainerNames(host.root);
  expect(names.identify(`${path}/${id}`)).toEqual({ podUid: uid, containerId: id });

  host.name({ namespace: "shop", pod: "web-1.a", uid, container: "side-car", id, restarts: 3 });
  const pod = { podUid: uid, namespace: "shop", pod: "web-1.a" };
  expect(names.identify(`/docker/${idOf("node")}${path}/${id}/container`)).toEqual({
    ...pod,
    containerId: id,
    container: "side-car",
    restarts: 3,
  });
  expect(names.identify(path)).toEqual(pod);
  host.name({ namespace: "shop", pod: "web-1.a", uid, container: "POD", id: idOf("sandbox") });
  expect(names.identify(`${path}/${idOf("sandbox")}`)).toEqual({ ...pod, containerId: idOf("sandbox") });
  expect(names.identify(`/kubepods/pod${id.slice(0, 32)}`)).toEqual({ podUid: id.slice(0, 32) });
  expect(names.identify("/podman")).toBeUndefined();
  expect(names.identify("/system.slice/sshd.service")).toBeUndefined();
});

test("a link that the kubelet cut short still names its container", () => {
  const host = fakeHost();
  host.name({ namespace: "n".repeat(60), pod: "p".repeat(100), uid, container: "c".repeat(60), id });
  expect(new ContainerNames(host.root).identify(`${path}/${id}`)).toMatchObject({ container: "c".repeat(60) });
});
