import { delimiter, join } from "node:path";
import { freePort, startHttpTarget, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { main } from "./main.ts";
import { chooseSource } from "./source.ts";

const EMPTY_LIST = JSON.stringify({ counts: {}, total: 0, targets: [] });

/** A home folder whose kubeconfig leads to a server that gives this answer. `asked` has the requests' paths. */
async function startCluster(status = 200, body = EMPTY_LIST) {
  const asked = [];
  const { url } = await startHttpTarget((request, response) => {
    asked.push(request.url.replace("/apis/status.picket.dev/v1alpha1/", ""));
    response.writeHead(status).end(body);
  });
  const contexts = ["shop", "blog"].map((name) => ({ name, context: { cluster: "c", user: "u", namespace: name } }));
  const clusters = [{ name: "c", cluster: { server: url, "insecure-skip-tls-verify": true } }];
  const config = { "current-context": "shop", contexts, clusters, users: [{ name: "u", user: {} }] };
  const home = tempDir({ ".kube/config": JSON.stringify(config) });
  return { url, asked, home, kubeconfig: join(home, ".kube/config") };
}

async function run(args, env) {
  let stderr = "";
  const streams = { stdout: { write() {} }, stderr: { write: (text) => (stderr = stderr.concat(text)) } };
  const code = await main(args, { env, ...streams, signal: new AbortController().signal, version: "0" });
  return { code, stderr };
}

test("flags choose the source; without them a local server comes before a kubeconfig", async () => {
  const { url: up, home, kubeconfig } = await startCluster();
  const down = `http://127.0.0.1:${await freePort()}`;
  const choices = await Promise.all([
    chooseSource({}, { HOME: home }, down),
    chooseSource({}, { KUBECONFIG: ["/no/such/file", kubeconfig].join(delimiter) }, down),
    chooseSource({ context: "blog" }, { HOME: home }, up),
    chooseSource({}, { HOME: home }, up),
    chooseSource({ tokenFile: "token" }, { HOME: home }, down),
    chooseSource({}, { HOME: home, KUBECONFIG: "/no/such/file" }, down),
    chooseSource({}, {}, down),
  ]);
  expect(choices).toEqual(["cluster", "cluster", "cluster", "local before cluster", "server", "server", "server"]);
});

test.for([
  [["status"], "namespaces/blog/targets?namespace=blog&api=targets", "the namespace blog of the context blog"],
  [["status", "-n", "a"], "namespaces/a/targets?namespace=a&api=targets", "the namespace a of"],
  [["status", "-A"], "targets?api=targets", "every namespace of"],
  [["status", "a/web"], "namespaces/a/targets?search=a%2Fweb&namespace=a&api=targets", "the namespace a of"],
  [["incidents", "-A", "--output=json"], "incidents?since=30d&api=incidents", "every"],
  [["problems", "--output=json"], "targets?api=problems", "the context blog"],
])("picket %j asks for %s, and says so", async ([args, path, said]) => {
  const { asked, home } = await startCluster();
  // The flag beats the variable.
  const env = { HOME: home, PICKET_SERVER: `127.0.0.1:${await freePort()}` };
  expect(await run([...args, "--context=blog"], env)).toEqual({
    code: 0,
    stderr: expect.stringContaining(`Reading ${said}`),
  });
  expect(asked).toEqual([path]);
});

test.for([
  [404, "404 page not found", 1, "does not serve status.picket.dev"],
  [503, "service unavailable", 1, "cannot reach Picket"],
  [503, '{"message": "the probe results have not been read yet"}', 1, "have not been read yet"],
  [401, '{"message": "Unauthorized"}', 1, "does not accept your login"],
  [400, '{"message": "no \\u001b[2J selector"}', 2, "no \\u001b[2J selector"],
])("an API server's %i %s is explained", async ([status, body, code, text]) => {
  const { kubeconfig } = await startCluster(status, body);
  expect(await run(["status", `--kubeconfig=${kubeconfig}`], {})).toEqual({
    code,
    stderr: expect.stringContaining(text),
  });
});

test("two sources, an unknown context and a missing kubeconfig are wrong usage", async () => {
  const { url, home } = await startCluster();
  const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });
  expect(await run(["status", `--server=${url}`, "--context=blog"], { HOME: home })).toEqual(
    refusal("cannot be used with"),
  );
  expect(await run(["status", "--context=prod"], { HOME: home })).toEqual(
    refusal('no context "prod"; it has shop, blog'),
  );
  expect(await run(["open"], {})).toEqual(refusal("there is no kubeconfig"));
});
