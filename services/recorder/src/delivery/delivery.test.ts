import { AddressGuard } from "@picket/addresses/guard";
import { USABLE_LABEL } from "@picket/kinds/secret-reference";
import { cleanUp, startHttpTarget, testLog } from "@picket/testkit";
import { startProxy } from "@picket/testkit/proxy";
import { startPagerDuty, startReceiver, startSlack } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { memoryBucket } from "../testing/simulation.ts";
import { Couriers } from "./couriers.ts";
import { SentNotices } from "./dispatcher.ts";
import { Notifier } from "./notifier.ts";

const HOSTILE = `<!channel> <http://evil.test|click> *bold* & "quoted"\r\nX-Injected: 1 \u202e${"💥".repeat(400)}`;

function alertOf(key, targetCount = 1, target = "http://web.test") {
  const row = {
    namespace: "shop",
    probe: "web",
    target,
    location: "default",
    outcome: { state: "failing", detail: target },
  };
  const targets = Array.from({ length: targetCount }, () => ({ row, checks: new Map([["a", { labels: {} }]]) }));
  const text = { summary: `${target} fails`, details: Array(20).fill(target), page: "#/incident?id=1" };
  return { key, name: "PicketIncident", severity: "critical", targets, describe: () => text };
}

/** Receivers by name. `notify` is one step of the recorder, and `restart` begins another process on the same store. */
function startNotifying(specs, { isGlobal = true, guard = {}, env = {}, kube, limitBytes } = {}) {
  const receivers = Object.entries(specs).map(([name, spec]) => ({
    id: `shop/${name}`,
    namespace: "shop",
    name,
    isGlobal,
    spec,
  }));
  const source = { loaded: true, receivers, faults: [] };
  const stop = new AbortController();
  const settings = { pageUrl: "http://picket.test/" };
  const context = {
    ...settings,
    env,
    kube,
    guard: () => new AddressGuard(guard),
    nowMs: Date.now,
    onAttempt: () => {},
  };
  const bucket = memoryBucket(limitBytes);
  const scene = {
    source,
    bucket,
    alerts: [],
    restart({ sent = new SentNotices() } = {}) {
      const couriers = new Couriers([source], context);
      const bus = { decode: (_, read) => read(), log: testLog().log };
      const recorder = { bus, settings, sources: [source], couriers, sent, sending: stop.signal, onGivenUp: () => {} };
      Object.assign(scene, { couriers, sent, notifier: new Notifier(recorder, bucket, () => true) });
      cleanUp(() => couriers.close());
    },
    /** Steps until `read` gives what is expected of it. */
    poll: (read) =>
      expect.poll(async () => {
        await scene.notifier.notify({ alerts: scene.alerts }, Date.now());
        return read();
      }),
    sample: (name) => scene.couriers.sendSample(name, stop.signal),
    faults: () => scene.couriers.faults.map(({ name, detail }) => `${name}: ${detail}`),
  };
  scene.restart();
  cleanUp(() => stop.abort());
  return scene;
}

test("Slack and PagerDuty take a burst of the largest notifications without refusing one, and text stays text", async () => {
  const slack = await startSlack();
  const pagerDuty = await startPagerDuty("key");
  const scene = startNotifying({
    chat: { slack: { url: slack.url } },
    pager: { pagerduty: { routingKey: "key", url: pagerDuty.url } },
  });
  scene.alerts = [alertOf("a".repeat(500), 5000, HOSTILE), alertOf("b", 5000, "<".repeat(1000))];
  await scene.poll(() => pagerDuty.taken.length).toBe(2);
  scene.alerts = [];
  await scene.poll(() => [slack.taken.length, pagerDuty.taken.length]).toEqual([4, 4]);
  expect([...slack.refused, ...pagerDuty.refused]).toEqual([]);
  expect(JSON.stringify(slack.taken).match(/<[^|]*/g)).toEqual(Array(4).fill("<http://picket.test/#/incident?id=1"));
  expect(JSON.stringify([slack.taken, pagerDuty.taken])).not.toMatch(/\\r|\u202e|\\ud83d/);
  const [first, second] = pagerDuty.taken.map(({ dedup_key }) => dedup_key);
  expect(pagerDuty.taken.map((one) => `${one.event_action} ${one.dedup_key}`)).toEqual([
    `trigger ${first}`,
    `trigger ${second}`,
    `resolve ${first}`,
    `resolve ${second}`,
  ]);
  expect([pagerDuty.requests[0].url, first === second, scene.bucket.rows.size]).toEqual(["/v2/enqueue", false, 0]);
});

test("a Receiver that hangs or fails delays no other, shows as a fault, and gets all that it missed after a restart", async () => {
  const [sound, failing] = await Promise.all([startReceiver(), startReceiver()]);
  const hanging = await startHttpTarget(() => {});
  const hook = ({ url }) => ({ webhook: { url: `${url}/s3cret-path` } });
  const scene = startNotifying({ hanging: hook(hanging), failing: hook(failing), sound: hook(sound) });
  failing.refusal = [503, "no /s3cret-path today"];
  scene.alerts = [alertOf("a")];
  await scene.poll(() => sound.taken.length).toBe(1);
  scene.alerts = [];
  await scene
    .poll(() => [sound.taken.length, scene.faults()])
    .toEqual([2, [`failing: ${new URL(failing.url).host} answered 503`]]);
  // A restart between a request and the record of it would repeat that notice.
  await scene.poll(() => scene.bucket.rows.size).toBe(2);
  scene.source.receivers.shift();
  scene.restart();
  failing.refusal = undefined;
  await scene.poll(() => failing.taken.map(({ status }) => status)).toEqual(["firing", "resolved"]);
  expect([sound.taken.length, scene.faults()]).toEqual([2, []]);
});

test("Retry-After is honoured", async () => {
  const hook = await startReceiver();
  const scene = startNotifying({ hook: { webhook: { url: hook.url } } });
  hook.refusal = [429, "slow down", { "retry-after": "2" }];
  scene.alerts = [alertOf("a"), alertOf("b")];
  await scene.poll(() => hook.refused.length).toBe(1);
  hook.refusal = undefined;
  await scene.poll(() => hook.taken.length).toBe(2);
  expect(hook.requests[1].atMs - hook.requests[0].atMs).toBeGreaterThan(1950);
});

test("a refusal is not repeated and holds up nothing else, until the Receiver is edited", async () => {
  const pagerDuty = await startPagerDuty("right");
  const specOf = (routingKey) => ({ pagerduty: { routingKey, url: pagerDuty.url } });
  const scene = startNotifying({ pager: specOf("wrong") });
  scene.alerts = [alertOf("a"), alertOf("b"), alertOf("c")];
  await scene.poll(() => pagerDuty.refused.length).toBe(3);
  expect(new Set(pagerDuty.refused)).toEqual(new Set(["Invalid routing key"]));
  expect(scene.faults()).toEqual([expect.stringContaining("answered 400: Invalid routing key")]);
  scene.source.receivers = [{ ...scene.source.receivers[0], spec: specOf("right") }];
  await scene.poll(() => pagerDuty.taken.length).toBe(3);
  expect([pagerDuty.refused.length, scene.faults()]).toEqual([3, []]);
});

test("what was sent is not sent again when the store failed just then", async () => {
  const scene = startNotifying({});
  const { write } = scene.bucket;
  const hook = await startReceiver(() => {
    scene.bucket.write = () => Promise.reject(new Error("connection closed"));
  });
  scene.source.receivers = [{ id: "shop/hook", isGlobal: true, spec: { webhook: { url: hook.url } } }];
  scene.alerts = [alertOf("a")];
  await scene.notifier.notify({ alerts: scene.alerts }, Date.now());
  await scene.notifier.settled();
  await expect(scene.notifier.notify({ alerts: scene.alerts }, Date.now())).rejects.toThrow("connection closed");
  scene.bucket.write = write;
  scene.restart({ sent: scene.sent });
  await scene.poll(() => scene.notifier.outbox.of("shop/hook")[0].isFiringSent).toBe(true);
  expect(hook.taken).toHaveLength(1);
});

test("the guard holds for an address, for a name, behind a proxy and after a redirect", async () => {
  const hook = await startReceiver();
  const { port } = new URL(hook.url);
  const proxy = await startProxy();
  const hosts = ["127.0.0.1", "localhost", "0x7f000001", "[::ffff:127.0.0.1]", "0.0.0.0"];
  const specs = Object.fromEntries(hosts.map((host, index) => [index, { webhook: { url: `http://${host}:${port}` } }]));
  const denied = startNotifying(specs, { guard: { denyCidr: ["127.0.0.0/8", "::1"] }, env: { HTTP_PROXY: proxy.url } });
  for (const name of Object.keys(specs)) expect((await denied.sample(name)).error).toContain("is in --deny-cidr");
  const redirecting = await startHttpTarget((_, response) =>
    response.writeHead(307, { location: hook.url }).end("inner text"),
  );
  const ofTeam = startNotifying({ hook: { webhook: { url: redirecting.url } } }, { isGlobal: false });
  expect((await ofTeam.sample("hook")).error).toBe(`127.0.0.1:${redirecting.port} answered 307`);
  expect([hook.requests, proxy.requests]).toEqual([[], []]);
});

test("a sample goes out with the URL's login, and PagerDuty's is resolved again", async () => {
  const hook = await startReceiver();
  const pagerDuty = await startPagerDuty("key");
  const scene = startNotifying({
    hook: { webhook: { url: hook.url.replace("//", "//picket:p%40ss@") } },
    pager: { pagerduty: { routingKey: "key", url: pagerDuty.url } },
    secret: { slack: { urlSecret: { name: "slack", key: "url" } } },
  });
  expect(await scene.sample("shop/hook")).toEqual({ receiver: "shop/hook", error: "" });
  expect(hook.requests[0].authorization).toBe(`Basic ${btoa("picket:p@ss")}`);
  await scene.sample("pager");
  expect(pagerDuty.taken.map(({ event_action }) => event_action)).toEqual(["trigger", "resolve"]);
  expect((await scene.sample("secret")).error).toContain("there is no cluster to read the Secret slack from");
  expect((await scene.sample("hok")).error).toContain("give one of shop/hook, shop/pager");
});

test("a Secret's last value serves while the API server is down, and not once the Secret is gone", async () => {
  const hook = await startReceiver();
  const secret = { metadata: { labels: { [USABLE_LABEL]: "true" } }, data: { url: btoa(hook.url) } };
  const kube = { find: async () => secret };
  const scene = startNotifying({ hook: { webhook: { urlSecret: { name: "hook", key: "url" } } } }, { kube });
  expect(await scene.sample("hook")).toMatchObject({ error: "" });
  kube.find = () => Promise.reject(new Error("connection refused"));
  expect(await scene.sample("hook")).toMatchObject({ error: "" });
  kube.find = async () => undefined;
  expect((await scene.sample("hook")).error).toContain("there is no Secret hook");
  expect(hook.taken).toHaveLength(2);
});

test("an alert that becomes more severe ends its milder self in Alertmanager", async () => {
  const hook = await startReceiver();
  const scene = startNotifying({ alerts: { alertmanager: { urls: [hook.url] } } });
  const hasEnded = ({ labels, endsAt }) => labels.severity === "warning" && Date.parse(endsAt) <= Date.now();
  scene.alerts = [{ ...alertOf("a"), severity: "warning" }];
  await scene.poll(() => hook.taken.length).toBeGreaterThan(0);
  expect(hook.taken.flat().some(hasEnded)).toBe(false);
  scene.alerts = [alertOf("a")];
  await scene.poll(() => hook.taken.flat().some(hasEnded)).toBe(true);
});

test("teams' alerts leave room for the platform's, and for all their recoveries", async () => {
  const hook = await startReceiver();
  const spec = { webhook: { url: hook.url } };
  const scene = startNotifying({ team: spec }, { isGlobal: false, limitBytes: 2 ** 20 });
  const owed = (id) => scene.notifier.outbox.of(id).length;
  scene.alerts = Array.from({ length: 100 }, (_, index) => alertOf(`${index}`, 100, "x".repeat(300)));
  for (let step = 0; step < 20; step++) await scene.notifier.notify({ alerts: scene.alerts }, Date.now());
  expect(scene.notifier.outbox.faults).toMatchObject([{ name: "team", reason: "too_many_alerts" }]);
  scene.source.receivers.push({ id: "picket/all", namespace: "picket", name: "all", isGlobal: true, spec });
  await scene.poll(() => owed("picket/all")).toBeGreaterThan(0);
  await scene.notifier.notify({ alerts: [] }, Date.now());
  expect(scene.bucket.bytes).toBeLessThan(2 ** 20);
});

test("a sample is not sent to the last good version of a Receiver that has a mistake", async () => {
  const hook = await startReceiver();
  const scene = startNotifying({ hook: { webhook: { url: hook.url } } });
  scene.source.faults = [{ kind: "Receiver", namespace: "shop", name: "hook", detail: "spec.webhok: unknown" }];
  expect(await scene.sample("hook")).toEqual({ receiver: "shop/hook", error: "it is invalid: spec.webhok: unknown" });
  expect(hook.taken).toEqual([]);
});
