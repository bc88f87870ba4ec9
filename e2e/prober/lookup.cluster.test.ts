import { execFileSync } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { hashIp, parseIp } from "@picket/addresses/ip";
import { startChild } from "@picket/programs";
import { cleanUp, freePort, PICKET, serve, tempDir } from "@picket/testkit";
import { programPath } from "@picket/testkit/programs";
import { expect, test, vi } from "vitest";
import { ODD_NAMES, serveOddDns } from "../../services/prober/src/testing/odd-name-server.ts";
import { ask, modulesFile, tcp } from "../../services/prober/src/testing/prober.ts";

// Both probers read /etc and ask port 53, and addresses and routes are added, so this needs the lab's own network.
if (!process.env.LAB_DIR) throw new Error("Run this with npm run test:cluster.");

for (const [object, ...what] of [
  ["address", "fd00:77::1/64", "dev", "lo"],
  ["address", "2001:db8:77::1/64", "dev", "lo"],
  ["address", "fe80::1/64", "dev", "lo"],
  ["route", "unreachable", "198.51.100.77"],
]) {
  execFileSync("ip", [object, "add", ...what]);
  cleanUp(() => execFileSync("ip", [object, "delete", ...what]));
}

const RIGHT = "127.0.0.2";
const WRONG = "127.0.0.66";
const zone = {
  "web.a.test": [RIGHT],
  "db.b.test": [RIGHT],
  "both.test": [RIGHT],
  "unrouted.test": ["198.51.100.77", RIGHT],
  "private.test": ["fd00:77::1", "2001:db8:77::1"],
};
const wrongZone = { "web.a.test": [WRONG] };
let unanswered = 0;

/** Each is a name server on port 53 of an address of its own. */
const servers = {
  good: { zone },
  wrong: { zone: wrongZone },
  lame: { alter: (reply) => ({ ...reply, flags: 0 }) },
  tcpOnly: { zone, alter: (reply, _, overUdp) => (overUdp ? { ...reply, flags: 5, answers: [] } : reply) },
  adOnly: { zone, alter: (reply, query) => (query.flag_ad ? reply : { ...reply, answers: [] }) },
  oneAtATime: {
    zone,
    async alter(reply) {
      unanswered++;
      await setTimeout(50);
      const isAlone = unanswered === 1;
      setImmediate(() => unanswered--);
      await setTimeout(20);
      return isAlone ? reply : undefined;
    },
  },
};
const at = {};
for (const [index, [name, options]] of Object.entries(servers).entries()) {
  await serveOddDns(`127.53.0.${index + 1}`, 53, options);
  at[name] = `nameserver 127.53.0.${index + 1}`;
}

const port = await serve(
  createServer((socket) => socket.end()),
  "::",
);
const modules = modulesFile({ ip4: tcp({ preferred_ip_protocol: "ip4" }, { timeout: "9s" }), ip6: tcp() });
const programs = [[await programPath("blackbox-exporter")], [process.execPath, PICKET]];

/** Starts both probers with these files in /etc. The function returned gives what each makes of a target. */
async function probersWith(files, hostName = "node") {
  const dir = tempDir({ hosts: "", "nsswitch.conf": "hosts: files dns", ...files });
  const mounts = `for file in "${dir}"/*; do mount --bind "$file" "/etc/$(basename "$file")"; done`;
  const urls = await Promise.all(
    programs.map(async (program) => {
      const address = `127.0.0.1:${await freePort()}`;
      // Debian's build may use the C library's resolver, which the exporter's own releases never do.
      const script = `${mounts}; hostname ${hostName}; export GODEBUG=netdns=go; exec "$@"`;
      const flags = [`--config.file=${modules}`, `--web.listen-address=${address}`];
      const child = startChild(
        ["unshare", "--mount", "--uts", "sh", "-ec", script, "sh", ...program, ...flags],
        () => {},
      );
      cleanUp(() => child.stop());
      await vi.waitFor(() => fetch(`http://${address}/-/healthy`), 30_000);
      return `http://${address}`;
    }),
  );
  return async (target, module = "ip4") => {
    const results = [];
    for (const url of urls) {
      const { series } = await ask(url, { module, target });
      results.push({ target, success: series.probe_success, address: series.probe_ip_addr_hash });
    }
    return results;
  };
}

async function expectBothToReach(probe, host, address, module) {
  const target = `${host}:${port}`;
  const reached = { target, success: 1, address: hashIp(parseIp(address)) };
  expect.soft(await probe(target, module)).toEqual([reached, reached]);
}

test("both find a name in odd replies, and choose the same of its addresses", async () => {
  const probe = await probersWith({ "resolv.conf": at.good });
  for (const name of ODD_NAMES) await expectBothToReach(probe, name, RIGHT);
  await expectBothToReach(probe, "many.test", "127.0.0.41", "ip6");
  await expectBothToReach(probe, "unrouted.test", RIGHT);
  await expectBothToReach(probe, "private.test", "2001:db8:77::1", "ip6");
  await expectBothToReach(probe, "private.test", "fd00:77::1", "ip4");
  for (const zone of ["lo", "1"]) await expectBothToReach(probe, `[fe80::1%${zone}]`, "fe80::1", "ip6");
});

test.for([
  ["a server that does no recursion", `${at.lame}\n${at.good}`, "web.a.test"],
  ["two servers on a line", `${at.lame} ${at.wrong.split(" ")[1]}\n${at.good}`, "web.a.test"],
  ["words after a comment's sign", `${at.good}\r\nsearch a.test # b.test\r\n`, "db"],
  ["an empty domain line", `${at.good}\nsearch a.test\ndomain`, "web"],
  ["the host's own domain", at.good, "web", "node.a.test"],
  ["options tcp", `${at.tcpOnly}\noptions tcp`, "web.a.test"],
  ["options trust-ad", `${at.adOnly}\noptions edns0 trust-ad`, "web.a.test"],
  ["options single-request", `${at.oneAtATime}\noptions single-request-reopen timeout:1`, "web.a.test."],
])("both find a name with %s", async ([, conf, name, hostName]) => {
  await expectBothToReach(await probersWith({ "resolv.conf": conf }, hostName), name, RIGHT);
});

test("both read the hosts file, the order in nsswitch.conf and the names of ports", async () => {
  const probe = await probersWith({
    "resolv.conf": at.good,
    hosts: `${RIGHT} a+b ; after 123\n${WRONG} both.test\n`,
    "nsswitch.conf": "hosts: dns files # comment",
    services: `mine ${port}/tcp alias # comment`,
  });
  for (const name of ["after", "both.test"]) await expectBothToReach(probe, name, RIGHT);
  expect(await probe("after:alias")).toMatchObject([{ success: 1 }, { success: 1 }]);
});
