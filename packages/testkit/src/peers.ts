import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type Child, startChild } from "@picket/programs";
import { vi } from "vitest";
import { stringify } from "yaml";
import { tempDir } from "./files.ts";
import { cleanUp } from "./lifetime.ts";
import type { ParsedSample } from "./metrics.ts";
import { freePort } from "./ports.ts";
import { type ProgramName, programPath } from "./programs.ts";

export interface Peer extends Child {
  readonly url: string;
  readonly port: number;
}

async function startPeer(
  name: ProgramName,
  args: readonly string[],
  readyPath: string,
  wrapper: readonly string[] = [],
): Promise<Peer> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const lines: string[] = [];
  const command = [...wrapper, await programPath(name), `--web.listen-address=127.0.0.1:${port}`, ...args];
  const child = startChild(command, (line) => lines.push(line));
  cleanUp(() => child.stop());
  await vi.waitFor(async () => {
    const response = await fetch(url + readyPath).catch(() => undefined);
    if (!response?.ok) throw new Error(`${name} is not ready:\n${lines.slice(-10).join("\n")}`);
  }, 30_000);
  return { ...child, url, port };
}

export function startBlackboxExporter(configFile: string, args: readonly string[] = []): Promise<Peer> {
  return startPeer("blackbox-exporter", [`--config.file=${configFile}`, ...args], "/-/healthy");
}

/** `config` is the content of alertmanager.yml. It joins no cluster. */
export function startAlertmanager(config: object): Promise<Peer> {
  const dir = tempDir({ "alertmanager.yml": stringify(config) });
  const args = [`--config.file=${join(dir, "alertmanager.yml")}`, `--storage.path=${dir}`, "--cluster.listen-address="];
  // Debian's build reads its templates from a fixed folder. A webhook needs none, so it gets empty ones in a mount of its own.
  const folder = "/usr/share/prometheus/alertmanager";
  const script = `mount -t tmpfs none /usr/share && mkdir -p ${folder} && touch ${folder}/default.tmpl ${folder}/email.tmpl && exec "$0" "$@"`;
  return startPeer("alertmanager", args, "/-/ready", ["unshare", "--map-root-user", "--mount", "sh", "-c", script]);
}

export interface Prometheus extends Peer {
  /** An instant query. The rows are sorted, since Prometheus gives them in the order in which it met them. */
  query(expression: string): Promise<ParsedSample[]>;
}

/** `config` is the content of prometheus.yml, or its path. It takes about five seconds to make its first scrape. */
export async function startPrometheus(config: object | string, flags: readonly string[] = []): Promise<Prometheus> {
  const dir = tempDir({ "prometheus.yml": stringify(config) });
  const file = typeof config === "string" ? config : join(dir, "prometheus.yml");
  const args = [`--config.file=${file}`, `--storage.tsdb.path=${join(dir, "data")}`];
  const peer = await startPeer("prometheus", [...args, ...flags], "/-/ready");
  return {
    ...peer,
    async query(query) {
      const response = await fetch(`${peer.url}/api/v1/query`, {
        method: "POST",
        body: new URLSearchParams({ query }),
      });
      type Row = { metric: Record<string, string>; value: [number, string] };
      const { data, error } = (await response.json()) as { data?: { result: Row[] }; error?: string };
      if (!data) throw new Error(`${query}: ${error}`);
      const rows = data.result.toSorted((a, b) => (JSON.stringify(a.metric) < JSON.stringify(b.metric) ? -1 : 1));
      return rows.map(({ metric: { __name__: name = "", ...labels }, value }) => ({
        name,
        labels,
        value: Number(value[1]),
      }));
    },
  };
}

/** `promtool check metrics` exits 1 for text that does not parse, and 3 for advice on naming. */
export async function promtool(
  args: readonly string[],
  input?: string,
): Promise<{ code: number | null; output: string }> {
  const { status, stdout, stderr } = spawnSync(await programPath("promtool"), args, { input, encoding: "utf8" });
  return { code: status, output: stdout + stderr };
}
