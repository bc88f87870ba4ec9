import { createSocket } from "node:dgram";
import { once } from "node:events";
import { AddressGuard } from "@picket/addresses/guard";
import { parseIp } from "@picket/addresses/ip";
import { cleanUp, freePort } from "@picket/testkit";
import { expect, test } from "vitest";
import { Attempt } from "../probe/attempt.ts";
import { serveDns } from "../testing/dns-targets.ts";
import { ODD_NAMES, serveOddDns } from "../testing/odd-name-server.ts";
import { Resolver } from "./resolver.ts";
import { parseHosts, parseResolvConf } from "./resolver-files.ts";
import { resolveTarget } from "./target-address.ts";

const HOSTS =
  "# comment\r\n127.0.0.1 Listed.test alias # note\r\n127.0.0.2\tlisted.test\nfd00::1 both.test\n10.0.0.3 both.test\nnonsense x";
const CONF = "search other.cluster.test team.cluster.test\noptions ndots:2 timeout:1\n";

/** With a name server of its own, after any on `earlierPorts`. */
async function setUp(...earlierPorts) {
  const { port, asked } = await serveDns();
  const servers = [...earlierPorts, port].map((each) => ({ ip: parseIp("127.0.0.1"), port: each }));
  const resolver = new Resolver(() => ({ hosts: parseHosts(HOSTS), conf: { ...parseResolvConf(CONF), servers } }));
  const resolve = async (host, choice = {}) => {
    const attempt = new Attempt({ guard: new AddressGuard(), resolver }, 30_000);
    const outcome = resolveTarget(attempt, host, { ip_protocol_fallback: true, ...choice });
    return outcome
      .then(
        ({ text }) => text,
        ({ reason }) => reason,
      )
      .finally(() => attempt.close());
  };
  return { resolve, asked };
}

test("the hosts file comes first, and the address is the first preferred or the last other", async () => {
  const { resolve, asked } = await setUp();
  expect(await resolve("LISTED.test.", { preferred_ip_protocol: "ipv4" })).toBe("127.0.0.1");
  expect(await resolve("listed.test")).toBe("127.0.0.2");
  expect(await resolve("both.test")).toBe("fd00::1");
  expect(await resolve("both.test", { preferred_ip_protocol: "ipv6" })).toBe("10.0.0.3");
  expect(await resolve("alias", { ip_protocol_fallback: false })).toBe("name_not_found");
  expect(asked).toEqual([]);
});

test("a short name goes through the search list, and a long or rooted one is asked first as it is", async () => {
  const { resolve, asked } = await setUp();
  expect([await resolve("web"), await resolve("web.team.cluster.test"), await resolve("web.")]).toEqual([
    "127.0.0.7",
    "127.0.0.7",
    "name_not_found",
  ]);
  expect([...new Set(asked)]).toEqual(["web.other.cluster.test", "web.team.cluster.test", "web"]);
});

test("a truncated answer is fetched again over TCP", async () => {
  expect(await (await setUp()).resolve("big.test.")).toBe("127.0.0.9");
});

test.for([...ODD_NAMES, "cut-to-a-header.test", "no-edns.test"])("the address of %s is found", async (name) => {
  const port = await freePort();
  await serveOddDns("127.0.0.1", port);
  const { resolve, asked } = await setUp(port);
  expect(await resolve(`${name}.`, { preferred_ip_protocol: "ip4" })).toBe("127.0.0.2");
  expect(asked).toEqual([]);
});

test("with options rotate, lookups take turns among the servers", async () => {
  const servers = [await serveDns(), await serveDns()];
  const listed = servers.map(({ port }) => ({ ip: parseIp("127.0.0.1"), port }));
  const resolver = new Resolver(() => ({
    hosts: new Map(),
    conf: { ...parseResolvConf("options rotate"), servers: listed },
  }));
  const attempt = new Attempt({ guard: new AddressGuard(), resolver }, 30_000);
  cleanUp(() => attempt.close());
  for (const name of ["svc.test", "other.test"]) await resolver.lookup(attempt, name, 4);
  expect(servers.map(({ asked }) => asked)).toEqual([["svc.test"], ["other.test"]]);
});

test("a silent server is passed over", async () => {
  const silent = createSocket("udp4");
  await once(silent.bind(0, "127.0.0.1"), "listening");
  cleanUp(() => silent.close());
  expect(await (await setUp(silent.address().port)).resolve("svc.test.")).toBe("127.0.0.1");
});

test("a server's trouble is not a missing name, and what cannot be a name is not asked", async () => {
  const { resolve, asked } = await setUp();
  for (const host of ["", "a b", "1.2.3", "[::1]", "https://a.test", "fe80::1%a_b"])
    expect(await resolve(host)).toBe("invalid_target");
  expect(asked).toEqual([]);
  expect([await resolve("servfail.test"), await resolve("garbage.test.")]).toEqual([
    "resolver_error",
    "resolver_error",
  ]);
});

test("resolv.conf has its defaults and limits", () => {
  expect(parseResolvConf("")).toMatchObject({
    servers: [{ ip: { text: "127.0.0.1" } }, { ip: { text: "::1" } }],
    ndots: 1,
    timeoutMs: 5000,
  });
  const conf = parseResolvConf(
    "domain a\nsearch B. c ; d\nnameserver x\nnameserver 127.0.0.53\noptions ndots:99 attempts:x use-vc",
  );
  expect(conf).toMatchObject({
    servers: [{ ip: { text: "127.0.0.53" } }],
    search: ["b", "c", "d"],
    ndots: 15,
    attempts: 1,
    tcpOnly: true,
  });
});
