import { text } from "node:stream/consumers";
import { startHttpTarget } from "@picket/testkit";

/**
 * A site with a login. `POST /login` takes JSON, and gives a token and a cookie, which `/me` and `/logout` need. Set
 * `password` or `isBroken` to change it. `requests` has each request as it came.
 */
export async function startShop(password, host?) {
  const shop = { password, isBroken: false, requests: [], sessions: new Set() };
  const answer = async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request);
    shop.requests.push({ method, url, headers, body });
    const token = headers.authorization?.slice("Bearer ".length);
    if (url === "/login") {
      if (JSON.parse(body).password !== shop.password) return response.writeHead(401).end("wrong password");
      const issued = `issued-token-${shop.requests.length}`;
      shop.sessions.add(issued);
      return response.writeHead(200, { "set-cookie": `session=${issued}` }).end(JSON.stringify({ token: issued }));
    }
    if (!shop.sessions.has(token) || headers.cookie !== `session=${token}`) return response.writeHead(401).end();
    if (url === "/logout") shop.sessions.delete(token);
    response.writeHead(url === "/me" && shop.isBroken ? 503 : 200).end(`you sent ${token}`);
  };
  return Object.assign(shop, await startHttpTarget(answer, host));
}

/** The spec of a ProbeModule that logs in to it, with the password from the key `password` of a Secret. */
export function loginJourney(host, secret = "login") {
  const asUser = { Authorization: `Bearer \${token}` };
  return {
    prober: "http",
    allowedHosts: [host],
    variables: { password_secret: { name: secret, key: "password" } },
    steps: [
      {
        name: "login",
        url: "/login",
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: `{"user": "monitor", "password": "\${password}"}`,
        save: { token: { json: "token" } },
      },
      { name: "me", url: "/me", headers: asUser },
      { name: "logout", url: "/logout", method: "POST", headers: asUser, cleanup: true },
    ],
  };
}

export const probeModule = (name, spec, namespace?) => ({
  apiVersion: "picket.dev/v1alpha1",
  kind: "ProbeModule",
  metadata: { name, namespace },
  spec,
});

export const usableSecret = (name, stringData, namespace?) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name, namespace, labels: { "picket.dev/usable": "true" } },
  stringData,
});

/** The smallest Probe, which names no exporter. */
export const teamProbe = (name, module, targets, namespace?, spec = {}) => ({
  apiVersion: "monitoring.coreos.com/v1",
  kind: "Probe",
  metadata: { name, namespace },
  spec: { module, interval: "2s", targets: { staticConfig: { static: targets } }, ...spec },
});
