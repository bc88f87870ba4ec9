import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Child, startChild } from "@picket/programs";
import { cleanUp, tempDir } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { programPath } from "@picket/testkit/programs";
import { vi } from "vitest";

/** Fixed, since a benchmark has a network namespace to itself. */
export const PORTS = { http: 8080, https: 8443, status: 8081, dns: 5353, slowHttp: 8090, slowHttps: 8493 } as const;

/** A loopback address of its own for each target. */
export const addressOf = (index: number): string =>
  `127.${1 + Math.floor(index / 62_500)}.${Math.floor(index / 250) % 250}.${1 + (index % 250)}`;

function start(command: readonly string[], onLine: (line: string) => void = console.error): Child {
  const child = startChild(command, onLine);
  cleanUp(() => child.stop());
  return child;
}

const textAt = async (port: number, path: string): Promise<string> =>
  (await fetch(`http://127.0.0.1:${port}${path}`)).text();

/** A folder with `ca.pem`, and a P-256 leaf for 127.0.0.1 with its intermediate in `chain.pem` and `key.pem`. */
export async function writeCertificates(): Promise<string> {
  const root = await makeCertificate({ subject: "CN=root", ca: true });
  const issuer = await makeCertificate({ subject: "CN=intermediate", ca: true, issuer: root });
  const leaf = await makeCertificate({ subject: "CN=bench", issuer, names: ["127.0.0.1"] });
  return tempDir({ "ca.pem": root.cert, "chain.pem": leaf.cert + issuer.cert, "key.pem": leaf.key });
}

export interface Nginx {
  /** So far, with those of the counting itself. */
  count(what: "connections" | "requests"): Promise<number>;
  /** A line for each request that came on a used connection or a resumed TLS session. */
  shortcuts(): string;
}

/** Answers with 612 bytes, or with 15 kB of text at /page.txt. */
export async function startNginx(certificates: string): Promise<Nginx> {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path tmp;`);
  const dir = tempDir({
    "page.txt": "The quick brown fox jumps over the lazy dog. ".repeat(330),
    "nginx.conf": `
      daemon off; master_process off; pid pid; error_log stderr; worker_rlimit_nofile 16384;
      events { worker_connections 8192; }
      http {
        ${temporary.join(" ")}
        map $connection_requests$ssl_session_reused $shortcut { 1 0; 1. 0; default 1; }
        server {
          listen ${PORTS.http} backlog=4096; listen ${PORTS.https} ssl backlog=4096;
          ssl_certificate ${certificates}/chain.pem; ssl_certificate_key ${certificates}/key.pem; ssl_protocols TLSv1.3;
          access_log shortcuts.log combined if=$shortcut;
          location / { return 200 "${"x".repeat(612)}"; }
          location = /page.txt { root .; }
        }
        server { listen ${PORTS.status}; access_log off; location / { stub_status; } }
      }`,
  });
  start([await programPath("nginx"), "-p", dir, "-e", "stderr", "-c", "nginx.conf"]);
  const count: Nginx["count"] = async (what) => {
    const [, connections, requests] = /^ (\d+) \d+ (\d+)/m.exec(await textAt(PORTS.status, "/")) ?? [];
    return Number(what === "connections" ? connections : requests);
  };
  await vi.waitFor(() => count("requests"), 10_000);
  return { count, shortcuts: () => readFileSync(join(dir, "shortcuts.log"), "utf8") };
}

/** Answers for `bench.test` on every address. Resolves with a count of the queries so far. */
export async function startDnsmasq(): Promise<() => Promise<number>> {
  const flags = ["no-daemon", "conf-file=", "no-resolv", "no-hosts", "host-record=bench.test,127.0.0.1"];
  let started = false;
  let onCount = (_count: number): void => {};
  const child = start(
    [await programPath("dnsmasq"), `--port=${PORTS.dns}`, ...flags.map((flag) => `--${flag}`)],
    (line) => {
      started ||= line.includes("started");
      const count = /answered locally (\d+)/.exec(line)?.[1];
      if (count) onCount(Number(count));
    },
  );
  await vi.waitUntil(() => started, 10_000);
  return () =>
    new Promise((resolve) => {
      onCount = resolve;
      child.kill("SIGUSR1");
    });
}

/** The echo requests that this namespace's kernel has received. */
export function echoRequests(): number {
  const [names = [], values = []] = readFileSync("/proc/net/snmp", "utf8")
    .split("\n")
    .filter((line) => line.startsWith("Icmp:"))
    .map((line) => line.split(" "));
  return Number(values[names.indexOf("InEchos")]);
}

/** See slow-server.mjs. Resolves with a count of the requests so far. */
export async function startSlowServer(certificates: string): Promise<() => Promise<number>> {
  const script = fileURLToPath(new URL("slow-server.mjs", import.meta.url));
  start([process.execPath, script, `${PORTS.slowHttp}`, `${PORTS.slowHttps}`, certificates]);
  const count = async (): Promise<number> => Number(await textAt(PORTS.slowHttp, "/count"));
  await vi.waitFor(count, 10_000);
  return count;
}
