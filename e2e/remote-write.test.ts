import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { runPicket, scrape, serve, startHttpTarget, startNats, startPicket, valueIn, writeTemp } from "@picket/testkit";
import { startFakeApiServer } from "@picket/testkit/api-server";
import { makeCertificate } from "@picket/testkit/certificates";
import { startProxy } from "@picket/testkit/proxy";
import { expect, test } from "vitest";
import { decodeWrite } from "../services/metrics-api/src/remote-write/testing/decode.ts";

/** Notes each request, and gives it the receiver's present `answer`. */
function mockReceiver() {
  const receiver = {
    requests: [],
    answer: { status: 204 },
    async handle(request, response) {
      const samples = decodeWrite(await buffer(request));
      const { status, headers, body } = receiver.answer;
      const peer = request.socket.getPeerCertificate?.().subject.CN;
      receiver.requests.push({ status, headers: request.headers, peer, samples, atMs: performance.now() });
      response.writeHead(status, headers).end(body);
    },
    timesOf: (status) =>
      receiver.requests.filter((one) => one.status === status).map(({ samples }) => samples[0].timestampMs),
  };
  return receiver;
}

async function startSender(nats, flags, env = {}) {
  const api = await startPicket(["metrics-api", `--nats=${nats.url}`, "--remote-write-interval=1s", ...flags], env);
  await api.ready();
  const fault = async () => {
    const { faults } = await (await fetch(`${api.url}/api/v1/faults`)).json();
    return faults.find(({ reason }) => reason === "remote_write")?.detail ?? "none";
  };
  const metric = async (name, labels?) =>
    valueIn(await scrape(`${api.url}/metrics`), `picket_remote_write_${name}`, labels);
  return { ...api, fault, metric };
}

test("5xx and 429 are retried in order and after Retry-After, other 4xx are dropped, and each shows as a fault", async () => {
  const receiver = mockReceiver();
  receiver.answer = { status: 503 };
  const { url } = await startHttpTarget(receiver.handle);
  const api = await startSender(await startNats(), [], { PICKET_REMOTE_WRITE: url.replace("//", "//ann:hunter%2F2@") });
  await expect.poll(api.fault).toBe(`${url} answered 503; samples wait in the queue`);
  receiver.answer = { status: 429, headers: { "retry-after": "2" } };
  await expect.poll(() => receiver.timesOf(429)).toHaveLength(1);
  receiver.answer = { status: 204 };
  await expect.poll(api.fault).toBe("none");
  await expect.poll(() => receiver.timesOf(204).length).toBeGreaterThan(2);
  const limitedAt = receiver.requests.findIndex(({ status }) => status === 429);
  expect(receiver.requests[limitedAt + 1].atMs - receiver.requests[limitedAt].atMs).toBeGreaterThan(1990);
  const taken = receiver.timesOf(204);
  expect(taken[0]).toBe(receiver.timesOf(503)[0]);
  expect(taken).toEqual(taken.toSorted());

  const login = Buffer.from("ann:hunter/2").toString("base64");
  receiver.answer = { status: 401, body: `who is ${login} with hunter/2?` };
  await expect.poll(api.fault).toBe(`${url} answered 401; check the login; those samples were dropped`);
  receiver.answer = { status: 204 };
  await expect.poll(api.fault).toBe("none");
  const refused = receiver.requests.filter(({ status }) => status === 401).flatMap(({ samples }) => samples);
  const all = receiver.requests.flatMap(({ samples }) => samples);
  expect(all.filter((sample) => JSON.stringify(sample) === JSON.stringify(refused[0]))).toHaveLength(1);
  expect(await api.metric("dropped_samples_total", { reason: "rejected" })).toBe(refused.length);
  expect(receiver.requests[0].headers).toMatchObject({
    authorization: `Basic ${login}`,
    "content-encoding": "snappy",
    "x-prometheus-remote-write-version": "0.1.0",
  });
  expect(api.lines).toContainEqual(expect.objectContaining({ reply: "who is xxxxx with xxxxx?" }));
  expect(JSON.stringify([api.lines, all])).not.toContain("hunter");
});

test("it logs in through HTTPS_PROXY with files that rotate, and flushes on SIGTERM", async () => {
  const issuer = await makeCertificate({ subject: "CN=ca", ca: true });
  const server = await makeCertificate({ subject: "CN=mimir", issuer, names: ["mimir.test"] });
  const client = await makeCertificate({ subject: "CN=picket", issuer });
  const receiver = mockReceiver();
  const tls = { cert: server.cert, key: server.key, ca: issuer.cert, requestCert: true };
  const port = await serve(createServer(tls, receiver.handle));
  const proxy = await startProxy();
  const token = writeTemp("token", "first\n");
  const flags = [
    `--remote-write=https://mimir.test:${port}/push`,
    "--remote-write-interval=2m",
    `--remote-write-token-file=${token}`,
    "--remote-write-header=X-Scope-OrgID=shop",
    `--remote-write-header-file=X-Key=${writeTemp("key", "a,b\n")}`,
    `--remote-write-ca-file=${writeTemp("ca", issuer.cert)}`,
    `--remote-write-cert-file=${writeTemp("cert", client.cert)}`,
    `--remote-write-key-file=${writeTemp("key", client.key)}`,
  ];
  const api = await startSender(await startNats(), flags, { HTTPS_PROXY: proxy.url, NO_PROXY: "none.test" });
  await expect
    .poll(() => receiver.requests[0])
    .toMatchObject({
      peer: "picket",
      headers: { authorization: "Bearer first", "x-scope-orgid": "shop", "x-key": "a,b" },
    });
  expect(proxy.requests).toContain(`CONNECT mimir.test:${port}`);

  writeFileSync(token, "second");
  const stoppedAtMs = Date.now();
  expect(await api.stop()).toBe(0);
  const { headers, samples } = receiver.requests.at(-1);
  expect(headers.authorization).toBe("Bearer second");
  expect(samples[0].timestampMs).toBeGreaterThan(stoppedAtMs - 100);
  expect(samples.filter(({ name, value }) => name !== "picket_targets" || value === "stale")).toEqual([]);
});

test("only the holder of the Lease sends, and the other replica shows its fault", async () => {
  const cluster = await startFakeApiServer();
  const nats = await startNats();
  const receiver = mockReceiver();
  receiver.answer = { status: 400 };
  const { url } = await startHttpTarget(receiver.handle);
  const startReplica = (name) =>
    startSender(nats, [
      `--kubeconfig=${cluster.kubeconfig}`,
      `--remote-write=${url}`,
      `--remote-write-header=Replica=${name}`,
    ]);
  const senders = () => [...new Set(receiver.requests.map(({ headers }) => headers.replica))];
  const first = await startReplica("first");
  await expect.poll(senders).toEqual(["first"]);
  const second = await startReplica("second");
  await expect.poll(second.fault).toContain("answered 400");
  expect(senders()).toEqual(["first"]);

  receiver.answer = { status: 204 };
  await first.stop();
  // The fake API server does not know the JSON patch that gives a Lease up.
  const lease = cluster.get("leases", "default", "picket-remote-write");
  cluster.put("leases", { ...lease, spec: { ...lease.spec, holderIdentity: "" } });
  await expect.poll(senders).toEqual(["first", "second"]);
  await expect.poll(second.fault).toBe("none");
});

test("a login file that cannot be read is wrong usage", async () => {
  const { url } = await startNats({ stopped: true });
  const flags = [`--remote-write=${(await startHttpTarget()).url}`, "--remote-write-token-file=/no/such/token"];
  const { code, stderr } = await runPicket(["metrics-api", `--nats=${url}`, ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("/no/such/token")]);
});
