import { createServer } from "node:https";
import { cleanUp, freePort, serve, writeTemp } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { expect, test } from "vitest";
import { kubeletUrlOf } from "./address.ts";
import { KubeletClient, MAX_KEPT_CONNECTIONS } from "./client.ts";

const USAGE = "node_cpu_usage_seconds_total 7\nnode_memory_working_set_bytes 1e+09\n";
const { signal } = new AbortController();

/** A kubelet with a self-signed certificate, for the answers that a real one does not give. */
async function setUp(answer, { issuer, caFile, create } = {}) {
  const tokenRequests = [];
  create ??= async (path, { spec }) => ({ status: { token: `token-${tokenRequests.push({ path, ...spec })}` } });
  const client = new KubeletClient({ namespace: "picket", create }, { account: "reader", caFile });
  cleanUp(() => client.close());
  const { cert, key } = await makeCertificate({ subject: "CN=kubelet", issuer, names: ["127.0.0.1"] });
  const logins = [];
  const server = createServer({ cert, key }, (request, response) => {
    logins.push(request.headers.authorization);
    answer(response);
  });
  const url = `https://127.0.0.1:${await serve(server)}/metrics/resource`;
  return { client, tokenRequests, logins, ask: (query = "") => client.ask(url + query, signal) };
}

test("kubelets share one short-lived token of the other account, and tell their own time", async () => {
  const date = "Sun, 01 Mar 2020 12:00:00 GMT";
  const { ask, logins, tokenRequests } = await setUp((response) => response.setHeader("date", date).end(USAGE));
  const [{ samples }] = await Promise.all([ask(), ask()]);
  expect([...samples.values()]).toEqual([{ atMs: Date.parse(date), cpuSeconds: 7, workingSetBytes: 1e9 }]);
  expect(logins).toEqual(["Bearer token-1", "Bearer token-1"]);
  const path = "/api/v1/namespaces/picket/serviceaccounts/reader/token";
  expect(tokenRequests).toEqual([{ path, expirationSeconds: 600 }]);
});

test("only so many kubelets keep their connection, and the others are asked all the same", async () => {
  const kept = [];
  const { ask } = await setUp((response) => {
    kept.push(response.req.headers.connection === "keep-alive");
    response.end(USAGE);
  });
  for (let node = 0; node < MAX_KEPT_CONNECTIONS; node++) await ask(`?${node}`);
  expect(await ask("?one-more")).toHaveProperty("samples");
  await ask("?0");
  expect(kept).toEqual([...Array(MAX_KEPT_CONNECTIONS).fill(true), false, true]);
});

test("with an authority, a kubelet that it did not sign gets no token", async () => {
  const ca = await makeCertificate({ subject: "CN=ca", ca: true });
  const caFile = writeTemp("ca.crt", ca.cert);
  const signed = await setUp((response) => response.end(USAGE), { caFile, issuer: ca });
  expect(await signed.ask()).toHaveProperty("samples");
  const stranger = await setUp((response) => response.end(USAGE), { caFile });
  expect(await stranger.ask()).toEqual({ reason: "unreachable", cause: expect.stringContaining("certificate") });
  expect(stranger.logins).toEqual([]);
});

const endlessly = (response) => response.write("#".repeat(2 ** 16), (error) => error || endlessly(response));

test.for([
  ["403", (response) => response.writeHead(403).end("secret"), "refused", "it answered 403"],
  ["a redirect", (response) => response.writeHead(302, { location: "/other" }).end(), "bad_answer", "it answered 302"],
  ["a page", (response) => response.end("<p>Sign in"), "bad_answer", "its answer holds no usage"],
  ["its own error", (response) => response.end("resource_scrape_error 1\n"), "bad_answer", "its log says why"],
  ["no end", endlessly, "bad_answer", "larger than the limit of 4 MiB"],
])("an answer with %s is a failure that says so", async ([, answer, reason, cause]) => {
  const { ask, logins } = await setUp(answer);
  expect(await ask()).toEqual({ reason, cause: expect.stringContaining(cause) });
  expect(logins).toHaveLength(1);
});

test("a closed port, a Node with no address and a refused token each have their cause", async () => {
  const { client } = await setUp(() => {});
  const closed = await client.ask(`https://127.0.0.1:${await freePort()}/`, signal);
  expect(closed).toEqual({ reason: "unreachable", cause: expect.stringContaining("ECONNREFUSED") });
  expect(await client.ask(undefined, signal)).toEqual({ reason: "unreachable", cause: "its Node has no address" });
  const { ask } = await setUp(() => {}, { create: () => Promise.reject(new Error("forbidden")) });
  expect(await ask()).toEqual({ reason: "no_token", cause: "forbidden" });
});

test.for([
  [{ Hostname: "a", ExternalIP: "192.0.2.1", InternalIP: "10.0.0.1" }, 0, "", "10.0.0.1:10250/metrics/resource"],
  [{ InternalIP: "fd00::1" }, 10255, "", "[fd00::1]:10255/metrics/resource"],
  [{ Hostname: "a.test" }, 0, "/nodes/a/metrics?x", "a.test:10250/nodes/a/metrics%3Fx"],
  [{ Hostname: "a.test/path#" }, 0, "", undefined],
  [{}, 0, "", undefined],
])("the Node %j with the port %i and the path %j is asked at %s", ([byType, Port, path, expected]) => {
  const addresses = Object.entries(byType).map(([type, address]) => ({ type, address }));
  const metadata = { annotations: { "metrics.k8s.io/resource-metrics-path": path } };
  const url = kubeletUrlOf({ metadata, status: { addresses, daemonEndpoints: { kubeletEndpoint: { Port } } } });
  expect(url).toBe(expected && `https://${expected}`);
});
