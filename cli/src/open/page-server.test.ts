import { once } from "node:events";
import { request } from "node:http";
import { pathToFileURL } from "node:url";
import { cleanUp, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { servePage } from "./page-server.ts";

async function start(context = "lab") {
  const forwarded = [];
  const forward = async (route, query) => {
    forwarded.push(`${route}?${query}`);
    return { status: 200, type: "application/json", text: "{}" };
  };
  const webFolder = pathToFileURL(`${tempDir({ "index.html": "<head></head>" })}/`);
  const server = await servePage({ client: { forward }, viewer: { context }, webFolder, port: 0 });
  cleanUp(() => server.close());
  return { ...server, forwarded };
}

async function statusOf(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), "response");
  return response.resume().statusCode;
}

test("the page's own requests are passed on, with a repeated parameter", async () => {
  const { url, forwarded } = await start();
  const headers = { origin: new URL(url).origin, "sec-fetch-site": "same-origin" };
  expect(await statusOf(`${url}api/v1/uptime?id=a&id=b`, { headers })).toBe(200);
  expect(forwarded).toEqual(["uptime?id=a&id=b"]);
});

test.for([
  ["a name that was made to resolve to loopback", { headers: { host: "rebound.test:80" } }, 403],
  ["another local page", { headers: { origin: "http://127.0.0.1:3000" } }, 403],
  ["another site's script or image", { headers: { "sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors" } }, 403],
  ["a write", { method: "POST" }, 405],
  ["a request without the secret", { path: "/api/v1/targets" }, 403],
  ["a wrong secret", { path: `/${"0".repeat(32)}/api/v1/targets` }, 403],
])("%s is refused", async ([, options, status]) => {
  const { url, forwarded } = await start();
  expect([await statusOf(`${url}api/v1/targets`, options), forwarded]).toEqual([status, []]);
});

test("the address on the browser's command line works once", async () => {
  const { url, oneTimeUrl } = await start();
  expect((await fetch(oneTimeUrl)).url).toBe(url);
  expect(await statusOf(oneTimeUrl)).toBe(403);
});

test("a context's name stays text in the page", async () => {
  const { url } = await start('"><script>$&');
  expect(await (await fetch(url)).text()).toMatch(/^<head><meta name="picket-viewer" content="[\w%]+" \/><\/head>$/);
});
