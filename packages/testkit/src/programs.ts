import { findOrFetch, NATS_SERVER, type Program } from "@picket/programs";

const peer = (names: Program["names"], variable: string, minVersion: string, ...debianPackages: string[]): Program => ({
  names,
  variable,
  minVersion,
  debianPackages,
  howToInstall: `Install Debian's ${debianPackages.at(-1)} package, or the project's own release.`,
});

const PROGRAMS = {
  "nats-server": NATS_SERVER,
  prometheus: peer(["prometheus"], "PROMETHEUS", "2.42.0", "prometheus"),
  promtool: peer(["promtool"], "PROMTOOL", "2.42.0", "promtool", "prometheus"),
  "blackbox-exporter": peer(
    ["prometheus-blackbox-exporter", "blackbox_exporter"],
    "BLACKBOX_EXPORTER",
    "0.23.0",
    "prometheus-blackbox-exporter",
  ),
  nginx: { ...peer(["nginx"], "NGINX", "1.22.0", "nginx"), versionFlag: "-v" },
  chromium: peer(["chromium", "chromium-browser"], "CHROMIUM", "120.0", "chromium"),
  dnsmasq: peer(["dnsmasq"], "DNSMASQ", "2.80", "dnsmasq-base"),
};

export type ProgramName = keyof typeof PROGRAMS;

export function programPath(name: ProgramName): Promise<string> {
  return findOrFetch(PROGRAMS[name], process.env, console.error);
}
