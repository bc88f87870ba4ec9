import { ROLES } from "@picket/bus";
import { inspectBus } from "@picket/bus/inspection";
import { takeJobs } from "@picket/bus/jobs";
import { swapLease } from "@picket/bus/leases";
import { answerTrials } from "@picket/bus/trials";
import { issue, issueAuthority } from "@picket/certificates";
import { background } from "@picket/testkit";
import { beforeAll, expect, test } from "vitest";
import { clientIdentity, nodeIdentity } from "./nats-users.ts";
import { isRefused, startClosedBus } from "./testing/closed-bus.ts";

let closed;

beforeAll(async () => {
  closed = await startClosedBus();
});

/** The agent is that of the node "a". */
const identityOf = (role) => (role === "node-agent" ? nodeIdentity("a") : clientIdentity(role));
const connectAs = (role) => closed.logIn(identityOf(role));

async function rolesThatMay(attempt) {
  const refusals = await Promise.all(ROLES.map(async (role) => isRefused(await connectAs(role), attempt)));
  return ROLES.filter((_, at) => !refusals[at]);
}

const CHECKS = "KV_picket-checks-operator-default";

test.each([
  ["$KV.picket-checks-operator-default.a", ["operator"]],
  ["$KV.picket-checks-controller-default.a", ["controller"]],
  ["$KV.picket-decisions-default.a", ["controller"]],
  ["$KV.picket-leases-default.a", ["prober"]],
  ["$KV.picket-history-default.a", ["recorder", "bootstrap"]],
  ["picket.default.jobs.a", ["prober"]],
  ["picket.default.results.a", ["prober"]],
  ["picket.default.problems.a", ["node-agent", "controller", "bootstrap"]],
  ["picket.leave", ["bootstrap"]],
  ["picket.default.conditions.a", ["node-agent"]],
  ["picket.default.stats.a", ["node-agent"]],
  ["picket.other.problems.a", []],
  [`$JS.API.STREAM.PURGE.${CHECKS}`, []],
  [`$JS.API.STREAM.CREATE.${CHECKS}`, ["bootstrap"]],
  [`$JS.API.CONSUMER.CREATE.${CHECKS}.a`, ["operator", "prober", "controller", "metrics-api", "recorder", "bootstrap"]],
  ["$JS.API.CONSUMER.CREATE.picket-problems-default.a", ["controller", "metrics-api", "recorder", "bootstrap"]],
  [`$JS.API.STREAM.DELETE.${CHECKS}`, ["bootstrap"]],
  [`$JS.API.STREAM.UPDATE.${CHECKS}`, ["bootstrap"]],
  [`$JS.API.STREAM.MSG.DELETE.${CHECKS}`, ["operator"]],
  ["$JS.API.STREAM.PURGE.picket-problems-default", []],
  ["$JS.API.STREAM.CREATE.other", []],
  ["$SYS._INBOX.a.b", ["bootstrap"]],
  ["_INBOX.picket-controller.a", []],
])("%s may be published by %j only", async (subject, roles) => {
  expect(await rolesThatMay((nc) => nc.publish(subject))).toEqual(roles);
});

test.each([
  ["picket.default.stats.*", ["metrics-api"]],
  ["_INBOX.picket-controller.>", ["controller"]],
  ["$SYS.REQ.USER.AUTH", ["bootstrap"]],
  ["_INBOX.>", []],
  ["picket.>", []],
  ["$KV.>", []],
])("%s may be subscribed to by %j only", async (subject, roles) => {
  expect(await rolesThatMay((nc) => nc.subscribe(subject, { callback: () => {} }))).toEqual(roles);
});

test("doctor sees what each service's credentials allow, and with a prober's it follows a job to its result", async () => {
  const inspect = (role, replicas = 1) =>
    inspectBus(closed.optionsOf(identityOf(role)), replicas, new AbortController().signal);
  const { bus } = closed.open("prober");
  background((signal) => answerTrials(bus, "a", () => true, signal));
  background((signal) => takeJobs(bus, "a", { untilRoom: async () => {}, onJobs() {} }, signal));
  await expect.poll(() => bus.connected).toBe(true);
  await swapLease(bus, "a", { holder: "a", scheduledThroughMs: Date.now(), firstRunsThroughMs: {} }, 0);

  // An earlier test has deleted a bucket, which bootstrap makes again.
  await expect
    .poll(() => inspect("prober"))
    .toMatchObject({
      troubles: [],
      trials: [{ location: "a", tookMs: expect.any(Number) }],
    });
  expect(await inspect("node-agent", 3)).toMatchObject({
    trials: undefined,
    troubles: [
      { detail: "picket-problems-default has 1 of the 3 replicas that were asked for" },
      { detail: "picket-conditions-default has 1 of the 3 replicas that were asked for" },
    ],
  });
});

test("nobody gets in without a certificate that the authority gave to a service", async () => {
  const { connectWith, secretsOf } = closed;
  const { ca } = await secretsOf(identityOf("prober"));
  await expect(connectWith({ ca })).rejects.toThrow();
  for (const role of ["prober", "node-agent"]) {
    const ofStranger = await issue(await issueAuthority(Date.now()), identityOf(role), Date.now(), 60_000);
    await expect(connectWith({ ca, ...ofStranger })).rejects.toThrow();
    const guest = await secretsOf({ ...identityOf(role), commonName: "guest" });
    await expect(connectWith(guest)).rejects.toThrow(/authorization/i);
  }
});

test("the server takes a renewed certificate without a restart", async () => {
  const before = await connectAs("prober");
  // A new authority, so that a connection can only succeed with the new certificate.
  await closed.replaceAuthority();
  const serverId = async () => (await connectAs("node-agent")).info.server_id;
  await expect.poll(serverId, { interval: 500 }).toBe(before.info.server_id);
});
