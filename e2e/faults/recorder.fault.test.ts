import { runPicket, scrape, startHttpTarget, valueIn, writeTemp } from "@picket/testkit";
import { startReceiver } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { probeYaml, startBus } from "../testing/platform.ts";

const LONG = { timeout: 100_000 };

async function startRecording(replicas) {
  const state = { status: 200 };
  const web = await startHttpTarget((_, response) => response.writeHead(state.status).end());
  const hook = await startReceiver();
  const { nats, start } = await startBus();
  const receiver = {
    apiVersion: "picket.dev/v1alpha1",
    kind: "Receiver",
    metadata: { name: "on-call" },
    spec: { webhook: { url: hook.url } },
  };
  const file = `--probes=${writeTemp("probes.yaml", `${probeYaml("web", [web.url])}---\n${JSON.stringify(receiver)}`)}`;
  const [api, prober] = await Promise.all([start("metrics-api"), start("prober"), start("operator", file)]);
  const recorders = [];
  for (let index = 0; index < replicas; index++) recorders.push(await start("recorder", file));
  const summaries = () => hook.taken.map(({ commonAnnotations }) => commonAnnotations.summary);
  const json = async (path) => (await fetch(`${api.url}/api/v1/${path}`)).json();
  return { state, nats, start, api, prober, recorders, summaries, json };
}

test("a recorder that is paused and replaced tells nobody twice, and no second goes unrecorded", async () => {
  const { state, recorders, summaries, json } = await startRecording(2);
  const isActive = async ({ url }) => valueIn(await scrape(`${url}/metrics`), "picket_recorder_active");
  expect(await Promise.all(recorders.map(isActive))).toEqual([1, 0]);
  state.status = 500;
  await expect.poll(async () => (await json("incidents")).total).toBe(1);
  recorders[0].kill("SIGSTOP");
  await expect.poll(summaries).toHaveLength(1);
  recorders[0].kill("SIGCONT");
  state.status = 200;
  await expect.poll(summaries).toEqual([expect.stringContaining("fails"), expect.stringContaining("Resolved")]);
  expect(await Promise.all(recorders.map(isActive))).toEqual([0, 1]);
  const { time, targets } = await json("uptime?since=25s");
  expect([targets[0].unmeasuredSeconds, (await json("incidents")).total], time).toEqual([0, 1]);
});

test("people are told when the probers have gone, and when they are back", async () => {
  const { prober, start, summaries, json } = await startRecording(1);
  prober.kill("SIGKILL");
  await expect.poll(summaries, LONG).toEqual(["Picket is blind: targets are not being probed"]);
  expect((await json("uptime?since=25s")).targets).toMatchObject([{ unmeasuredSeconds: 25, uptime: null }]);
  await start("prober");
  await expect.poll(summaries).toHaveLength(2);
});

test("people are told when NATS has gone, by a standby too, since it cannot know of the other, and when it is back", async () => {
  const { nats, summaries } = await startRecording(2);
  await nats.stop();
  const blind = "Picket is blind: the recorder cannot use NATS";
  await expect.poll(summaries, LONG).toEqual([blind, blind]);
  await nats.start();
  await expect.poll(summaries).toEqual([blind, blind, `Resolved: ${blind}`, `Resolved: ${blind}`]);
});

test("a recorder that has stopped is a fault, and the time since is unmeasured", async () => {
  const { recorders, api, json } = await startRecording(1);
  await recorders[0].stop();
  const status = async () => (await runPicket(["status", `--server=${api.url}`])).stdout;
  await expect.poll(status, { ...LONG, interval: 3000 }).toMatch(/passing.*Service recorder +silent/s);
  expect(await json("uptime?since=30s")).toMatchObject({
    recording: { active: false },
    targets: [{ unmeasuredSeconds: 30 }],
  });
});
