import { Bus } from "@picket/bus";
import { dropFormerStores } from "@picket/bus/former-stores";
import { LoginKey } from "@picket/bus/logins";
import { withServer } from "@picket/bus/move";
import { provisionStores } from "@picket/bus/provision";
import { background, cleanUp, testLog } from "@picket/testkit";
import { Registry } from "prom-client";
import { expect, test } from "vitest";
import { copyInto } from "./nats-servers/steps.ts";
import { clientIdentity, natsUsers, natsUsersWithCallout } from "./nats-users.ts";
import { startClosedBus } from "./testing/closed-bus.ts";

test("a renamed cluster has room for its streams in the shipped NATS, and its node events are kept", async () => {
  const { issuer } = LoginKey.generate();
  const closed = await startClosedBus({ users: natsUsersWithCallout(undefined, issuer) });
  await closed.bootstrap.link.js.publish("picket.default.problems.a", "an event");
  await closed.bootstrap.close();
  closed.nats.write({ "users.conf": natsUsersWithCallout("eu.1", issuer) });

  const options = { ...closed.optionsOf(clientIdentity("bootstrap")), cluster: "eu.1" };
  const bus = Bus.open(options, { log: testLog().log.child({ name: "bootstrap" }), registry: new Registry() });
  cleanUp(() => bus.close());
  background((signal) => dropFormerStores(bus, signal));
  await new Promise((resolve) => background((signal) => provisionStores(bus, 1, resolve, signal)));

  const names = (await bus.link.jsm.streams.list().next()).map(({ config }) => config.name);
  const own = Object.values(bus.stores).map(({ stream }) => stream);
  expect(names.sort()).toEqual([...own, "picket-problems-default"].sort());
});

test("data moves home from the stand-in although the home still has the streams of the former name", async () => {
  const { issuer } = LoginKey.generate();
  const startAndRename = async (provisions) => {
    const closed = await startClosedBus({ users: natsUsersWithCallout(undefined, issuer), provisions });
    await closed.bootstrap.close();
    closed.nats.write({ "users.conf": natsUsersWithCallout("eu.1", issuer) });
    await closed.nats.reload();
    return closed;
  };
  const home = await startAndRename(true);
  const standIn = await startAndRename(false);
  const optionsOf = (closed) => ({ ...closed.optionsOf(clientIdentity("bootstrap")), cluster: "eu.1" });
  const bus = Bus.open(optionsOf(standIn), {
    log: testLog().log.child({ name: "bootstrap" }),
    registry: new Registry(),
  });
  cleanUp(() => bus.close());
  await new Promise((resolve) => background((signal) => provisionStores(bus, 1, resolve, signal)));

  const { signal } = new AbortController();
  const at = (closed, work) => withServer(optionsOf(closed), [closed.nats.server], work, signal);
  const set = { addresses: [home.nats.server], replicas: 1 };
  await at(standIn, (source) => copyInto(set, source, { bus: optionsOf(home), isClosedBus: true, signal }));
  const names = await at(home, async ({ link }) =>
    (await link.jsm.streams.list().next()).map(({ config }) => config.name),
  );
  const onDisk = Object.values(bus.stores).filter(({ isOnDisk }) => isOnDisk);
  expect(names.sort()).toEqual(onDisk.map(({ stream }) => stream).sort());
});

test("on a NATS of the user's own, which clusters may share, bootstrap may delete no other's streams", () => {
  expect(natsUsers(undefined)).not.toContain("STREAM.DELETE.*");
});
