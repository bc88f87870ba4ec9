import { createServer } from "node:net";
import { serve, startHttpTarget } from "@picket/testkit";
import { beforeAll, expect, test } from "vitest";
import { http, startProber } from "../../services/prober/src/testing/prober.ts";

let prober;
beforeAll(async () => {
  prober = await startProber();
});

/** A server at another address, which counts every connection. */
async function startStranger() {
  const stranger = { connections: 0 };
  const onSocket = (socket) => {
    stranger.connections++;
    socket.end("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
  };
  const address = `127.0.0.2:${await serve(createServer(onSocket), "127.0.0.2")}`;
  return Object.assign(stranger, { address, url: `http://${address}` });
}

const limited = (module, ...allowedHosts) => ({ ...module, allowedHosts });

test.for(["http", "tcp", "grpc", "websocket", "dns"])(
  "a %s module connects to no host or port that it does not list",
  async (name) => {
    const stranger = await startStranger();
    const module = { prober: name, timeout: "2s", dns: { query_name: "a.test", transport_protocol: "tcp" } };
    const target = name === "websocket" ? `ws://${stranger.address}` : stranger.address;
    for (const entry of ["127.0.0.1", "127.0.0.2:1", "*.0.0.2"]) {
      expect((await prober.probe(limited(module, entry), target)).reason).toBe("invalid_target");
    }
    expect(stranger.connections).toBe(0);
    await prober.probe(limited(module, stranger.address), target);
    expect(stranger.connections).toBe(1);
  },
);

test("a redirect, a proxy, a token request and a Host header cannot lead a credential elsewhere", async () => {
  const stranger = await startStranger();
  const own = await startHttpTarget((request, response) => {
    if (request.url.endsWith("/away")) response.writeHead(307, { location: stranger.url });
    response.end();
  });
  const reasonOf = async (settings, path = "/", params = {}) => {
    const module = limited(http({ headers: { "X-Key": "hunter2" }, ...settings }), "127.0.0.1");
    const { reason, status } = await prober.probe(module, own.url + path, params);
    return reason ?? status;
  };
  const oauth2 = { client_id: "a", client_secret: "hunter2" };
  expect(await reasonOf({}, "/away")).toBe("redirect");
  expect(await reasonOf({ proxy_url: own.url }, "/away")).toBe("redirect");
  expect(await reasonOf({ proxy_url: stranger.url })).toBe("proxy");
  expect(await reasonOf({ oauth2: { ...oauth2, token_url: stranger.url } })).toBe("oauth2");
  expect(await reasonOf({ oauth2: { ...oauth2, token_url: own.url, proxy_url: stranger.url } })).toBe("oauth2");
  expect(await reasonOf({}, "/host", { hostname: "other.test" })).toBe(400);
  expect([stranger.connections, own.hits("/host")]).toEqual([0, []]);
  expect(await reasonOf({})).toBe(200);
});
