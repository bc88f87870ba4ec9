import { findOrFetch, NATS_SERVER, type Program } from "@picket/programs";

const peer = (names: Program["names"], variable: string, minVersion: string, debianPackage: string): Program => ({
  names,
  variable,
  minVersion,
  debianPackage,
  howToInstall: `Install Debian's ${debianPackage} package, or the project's own release.`,
});

/** Picket is compared with the current releases, which only Debian's unstable suite has. */
const fromSid = (program: Program): Program => ({ ...program, debianSuite: "sid" });

const PROGRAMS = {
  // Like the other programs it comes from Debian, which may be a release ahead of the one that Picket ships.
  "nats-server": { ...NATS_SERVER, prefersDownload: false },
  // The one that Picket 0.1 shipped, for tests of upgrades.
  "old-nats-server": {
    ...peer(["nats-server-2.10"], "OLD_NATS_SERVER", "2.10.27", "nats-server"),
    debianSuite: "trixie",
    nameInPackage: "nats-server",
  },
  prometheus: fromSid(peer(["prometheus"], "PROMETHEUS", "3.5.0", "prometheus")),
  promtool: fromSid(peer(["promtool"], "PROMTOOL", "3.5.0", "promtool")),
  "blackbox-exporter": fromSid(
    peer(
      ["prometheus-blackbox-exporter", "blackbox_exporter"],
      "BLACKBOX_EXPORTER",
      "0.28.0",
      "prometheus-blackbox-exporter",
    ),
  ),
  alertmanager: fromSid(
    peer(["prometheus-alertmanager", "alertmanager"], "ALERTMANAGER", "0.27.0", "prometheus-alertmanager"),
  ),
  nginx: { ...peer(["nginx"], "NGINX", "1.22.0", "nginx"), versionFlag: "-v" },
  chromium: peer(["chromium", "chromium-browser"], "CHROMIUM", "120.0", "chromium"),
  dnsmasq: peer(["dnsmasq"], "DNSMASQ", "2.80", "dnsmasq-base"),
};

export type ProgramName = keyof typeof PROGRAMS;

export function programPath(name: ProgramName): Promise<string> {
  return findOrFetch(PROGRAMS[name], process.env, console.error);
}
