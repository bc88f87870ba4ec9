import { startPicket } from "@picket/testkit";
import { startBlackboxExporter } from "@picket/testkit/peers";
import { test, vi } from "vitest";
import { chainCases } from "../../services/prober/src/testing/chain-cases.ts";
import {
  handshakeCases,
  identityOf,
  requestNaming,
  urlOf,
  userCases,
} from "../../services/prober/src/testing/handshake-cases.ts";
import { caOf, der, ext, keys, leafOf, pemOf, USAGE } from "../../services/prober/src/testing/odd-certificates.ts";
import { serveOddTls } from "../../services/prober/src/testing/odd-tls-server.ts";
import { ask, http, modulesFile } from "../../services/prober/src/testing/prober.ts";
import { serveSecure } from "../../services/prober/src/testing/web-targets.ts";

const COMPARED = /^probe_(?:success|ssl_|tls_)/;

const cases = [...(await handshakeCases()), ...(await userCases())];
for (const [name, outcome, { sent, trusted, host = "svc.test" }] of chainCases()) {
  const tls_config = { ca: pemOf(trusted), server_name: host };
  // OpenSSL's server would itself turn Go away from some of the bad chains.
  const port = outcome === "ok" ? await serveSecure(identityOf(sent)) : (await serveOddTls(sent)).port;
  const target = urlOf(port);
  cases.push([name, outcome, http({ tls_config }), target]);
  if (outcome === "ok") continue;
  const unverified = http({ tls_config: { insecure_skip_verify: true } });
  cases.push([`${name}, unverified`, outcome === "tls_handshake" ? outcome : "ok", unverified, target]);
}

const root = caOf();
const bulky = leafOf(root, [], { extensions: [ext.names("127.0.0.1", "a".repeat(110_000))] });
const differences = Object.entries({
  "an ECDSA key that may not sign, on TLS 1.2": await serveOddTls([leafOf(root, [ext.usage(USAGE.signCertificates)])]),
  "over 100 KiB of certificates": await serveOddTls([bulky]),
  "an answer to an SNI that was not sent": await serveOddTls([leafOf(root)], { extensions: [0, 0, 0, 0] }),
  "a client CA whose name is damaged": await serveOddTls([leafOf(root)], { certificateRequest: requestNaming(der(5)) }),
  "a P-224 leaf": await serveOddTls([leafOf(root, [], { pair: keys.ec("P-224") })]),
  // The OpenSSL of Node 20 still reads it.
  ...(!process.versions.openssl.startsWith("3.0.") && {
    "a time without seconds": await serveOddTls([leafOf(root, [], { until: der(0x17, "4901010000Z") })]),
  }),
});

const modules = [...cases.map(([name, , module]) => [name, module]), ["root", http({ tls_config: { ca: root.pem } })]];
const file = modulesFile(Object.fromEntries(modules.map(([name, module]) => [name, { timeout: "20s", ...module }])));
// Go's default, and that of the exporter's own release. Debian's build turns it off.
vi.stubEnv("GODEBUG", "rsa1024min=1");
const peers = await Promise.all([startBlackboxExporter(file), startPicket([`--config.file=${file}`])]);
const askBoth = (query) => Promise.all(peers.map(({ url }) => ask(url, query)));
const comparable = ({ series }) => Object.fromEntries(Object.entries(series).filter(([id]) => COMPARED.test(id)));

test.concurrent.for(cases)("agrees with blackbox_exporter on %s", async ([module, outcome, , target], { expect }) => {
  const [theirs, ours] = await askBoth({ module, target });
  expect(theirs.series.probe_success, "the exporter's verdict").toBe(outcome === "ok" ? 1 : 0);
  expect(ours.reason ?? "ok").toBe(outcome);
  if (outcome === "ok") expect(comparable(ours)).toEqual(comparable(theirs));
});

test.for(differences)("says that blackbox_exporter would have passed %s", async ([, { port }], { expect }) => {
  const query = { module: "root", target: urlOf(port) };
  const [theirs, ours] = await askBoth(query);
  expect([theirs.series.probe_success, ours.series.probe_success]).toEqual([1, 0]);
  const transcript = await fetch(`${peers[1].url}/probe?debug=true&${new URLSearchParams(query)}`);
  expect(await transcript.text()).toContain("blackbox_exporter would have passed");
});
