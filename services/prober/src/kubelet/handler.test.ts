import { createServer } from "node:http";
import * as http2 from "node:http2";
import * as net from "node:net";
import { AddressGuard } from "@picket/addresses/guard";
import { picket } from "@picket/proto/probes";
import { freePort, serve, startHttpTarget, testLog } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { expect, test } from "vitest";
import { ProbeEngine } from "../engine.ts";
import { Resolver } from "../net/resolver.ts";

/** As a job brings it: through protobuf, to an engine whose offset would leave no time at all. */
function run(port, action, { timeoutMs = 20_000, deny = [] } = {}) {
  const network = {
    guard: new AddressGuard({ denyCidr: deny }),
    resolver: Resolver.using({ host: "127.0.0.1", port }),
  };
  const engine = new ProbeEngine({ network, timeoutOffsetMs: 60_000, env: {}, log: testLog().log });
  const task = picket.v1.Task.encode({ timeoutMs, handler: { host: "127.0.0.1", port, ...action } }).finish();
  return engine.run(picket.v1.Task.decode(task), new AbortController().signal);
}

test.each([
  [204, "success"],
  [304, "success"],
  [399, "success"],
  [400, "failure"],
  [503, "failure"],
])("status %i is a %s, and the body stays out of it", async (status, verdict) => {
  const { port } = await startHttpTarget((_, response) => response.writeHead(status).end("secret"));
  const report = await run(port, { httpGet: {} });
  expect(report.verdict).toBe(verdict);
  expect(report.detail).not.toContain("secret");
});

test.each([
  ["", "/"],
  ["ready?a=b#c", "/ready?a=b"],
  ["/a b/../c", "/a%20b/../c"],
  ["/100%?a", "/100%25%3Fa"],
  ["/a\r\nX: y", "/a%0D%0AX:%20y"],
  ["@127.0.0.2/x", "/@127.0.0.2/x"],
  ["//127.0.0.2/x", "/x"],
  ["http://127.0.0.2:1/x", "/x"],
])("the path %j asks the pod for %s", async (path, sent) => {
  const target = await startHttpTarget();
  await run(target.port, { httpGet: { path } });
  expect(target.hits(sent)).toHaveLength(1);
});

test("sends the kubelet's headers unless the probe has its own, and keeps them across a redirect", async () => {
  const seen = [];
  const { port } = await startHttpTarget(({ url, headersDistinct }, response) => {
    seen.push({ ...headersDistinct });
    response.writeHead(url === "/first" ? 302 : 200, { location: "/second", "set-cookie": "a=b" }).end();
  });
  const headers = [
    ["host", "web.test"],
    ["accept", ""],
    ["X-A", "1"],
    ["x-a", "2"],
  ].map(([name, value]) => ({ name, value }));
  await run(port, { httpGet: { userAgent: "kube-probe/1.34" } });
  await run(port, { httpGet: { userAgent: "kube-probe/1.34", path: "/first", headers } });
  const common = { "user-agent": ["kube-probe/1.34"], connection: ["close"] };
  const own = { ...common, host: ["web.test"], "x-a": ["1", "2"] };
  expect(seen).toEqual([
    { ...common, host: [`127.0.0.1:${port}`], accept: ["*/*"] },
    own,
    { ...own, referer: [`http://127.0.0.1:${port}/first`] },
  ]);
});

test("follows a redirect to another port and scheme, with any certificate, but never to another host", async () => {
  const { cert, key } = await makeCertificate({ subject: "CN=stranger" });
  const secure = await serve(http2.createSecureServer({ cert, key }, (_, response) => response.writeHead(418).end()));
  let strayed = false;
  const stray = (_, response) => {
    strayed = true;
    response.end();
  };
  const locations = {
    "/same": `https://127.0.0.1:${secure}/`,
    "/other": `http://127.0.0.2:${await serve(createServer(stray), "127.0.0.2")}/`,
  };
  const { port } = await startHttpTarget(({ url }, response) =>
    response.writeHead(302, { location: locations[url] ?? url }).end(),
  );
  expect(await run(port, { httpGet: { path: "/same" } })).toMatchObject({
    verdict: "failure",
    detail: expect.stringMatching(/418/),
  });
  expect([(await run(port, { httpGet: { path: "/other" } })).verdict, strayed]).toEqual(["success", false]);
  expect(await run(port, { httpGet: { path: "/loop" } })).toMatchObject({ verdict: "failure", reason: "redirect" });
});

test("stops reading at 10 KiB; a body that breaks before that is an error, tried three times", async () => {
  const target = await startHttpTarget(({ url }, response) => {
    if (url === "/long") response.write("x".repeat(10_240));
    else response.write("x", () => response.socket.end());
  });
  expect((await run(target.port, { httpGet: { path: "/long" } })).verdict).toBe("success");
  expect(await run(target.port, { httpGet: { path: "/cut" } })).toMatchObject({
    verdict: "not_measured",
    reason: "body_broken",
  });
  expect(target.hits("/cut")).toHaveLength(3);
});

test("a gRPC call has the kubelet's User-Agent", async () => {
  const seen = [];
  const server = http2.createServer(({ headers }, response) => {
    seen.push(headers["user-agent"]);
    response.end();
  });
  await run(await serve(server), { grpc: { userAgent: "kube-probe/1.34" } });
  expect(seen).toEqual(["kube-probe/1.34"]);
});

test("a server that accepts and says nothing passes tcpSocket, and times out the others", async () => {
  const port = await serve(net.createServer());
  expect((await run(port, { tcpSocket: {} })).verdict).toBe("success");
  for (const action of [{ httpGet: {} }, { grpc: {} }]) {
    expect(await run(port, action, { timeoutMs: 500 })).toMatchObject({
      verdict: "failure",
      reason: expect.stringMatching(/^timeout_/),
    });
  }
});

test.each([{ httpGet: {} }, { tcpSocket: {} }, { grpc: {} }])(
  "%j: a closed port fails, a denied address is no verdict",
  async (action) => {
    const port = await freePort();
    expect(await run(port, action)).toMatchObject({ verdict: "failure", reason: "refused" });
    expect(await run(port, action, { deny: ["127.0.0.0/8"] })).toMatchObject({ verdict: "rejected", reason: "denied" });
  },
);

test("a handler of a later version is no verdict", async () => {
  expect(await run(await freePort(), {})).toMatchObject({ verdict: "rejected", reason: "unknown_handler" });
});
