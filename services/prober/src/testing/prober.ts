import { writeFileSync } from "node:fs";
import { parseMetrics, startPicket, writeTemp } from "@picket/testkit";
import { stringify } from "yaml";

/** Each series of a `/probe` answer by its id, such as `probe_http_duration_seconds{phase="tls"}`. */
export function seriesIn(text: string): Record<string, number> {
  const lines = text.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.lastIndexOf(" ")), parseMetrics(line)[0].value]));
}

const yamlOf = (modules: object) => stringify({ modules }, { version: "1.1", aliasDuplicateObjects: false });

export function modulesFile(modules: object): string {
  return writeTemp("blackbox.yml", yamlOf(modules));
}

/** Asks Picket or blackbox_exporter. `reason` is the label of `probe_failure_info`. */
export async function ask(url: string, query: Record<string, string>, headers = {}) {
  const response = await fetch(`${url}/probe?${new URLSearchParams(query)}`, { headers });
  const text = await response.text();
  const series = response.ok ? seriesIn(text) : {};
  return { status: response.status, text, series, reason: /^probe_failure_info\{reason="(\w+)"/m.exec(text)?.[1] };
}

/** The built prober. `probe` first makes its module the only one in force. */
export async function startProber(args: string[] = [], env = {}) {
  const file = modulesFile({});
  const picket = await startPicket([`--config.file=${file}`, ...args], env);
  const use = async (modules: object) => {
    writeFileSync(file, yamlOf(modules));
    const reload = await fetch(`${picket.url}/-/reload`, { method: "POST" });
    if (!reload.ok) throw new Error(await reload.text());
  };
  const probe = async (module: object, target: string, params = {}) => {
    await use({ tested: { timeout: "20s", ...module } });
    return ask(picket.url, { module: "tested", target, ...params });
  };
  return { ...picket, file, use, probe };
}

export const http = (settings = {}, rest = {}) => ({ prober: "http", http: settings, ...rest });
export const tcp = (settings = {}, rest = {}) => ({ prober: "tcp", tcp: settings, ...rest });
export const grpc = (settings = {}, rest = {}) => ({ prober: "grpc", grpc: settings, ...rest });
export const dns = (query_name: string, query_type: string, settings = {}, rest = {}) => ({
  prober: "dns",
  dns: { query_name, query_type, ...settings },
  ...rest,
});
