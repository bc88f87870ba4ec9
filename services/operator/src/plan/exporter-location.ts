import { DEFAULT_LOCATION } from "@picket/bus/checks";
import type { ProbeNote } from "../notes.ts";
import type { ProbeSettings } from "../settings.ts";

/** Other exporters take targets from Probes too, mostly on `/probe`. These are their names and default ports. */
const OTHER_NAME =
  /(?:^|[-.])(json|snmp|ssl|script|domain|ipmi|sql|mysqld?|postgres|redis|mongodb|elasticsearch|modbus|fortigate|pve|iperf3|ping)[-_]?exporter\b/;
const OTHER_PORTS: Readonly<Record<string, string>> = {
  7979: "json",
  9104: "mysqld",
  9116: "snmp",
  9187: "postgres",
  9219: "ssl",
  9222: "domain",
  9469: "script",
};

/** The exporter of a Probe that names none. Such a Probe was written for Picket, so it runs whatever is mapped. */
export const OWN_PROBER = "picket-prober.picket.svc:9115";

/** The location that stands in for the exporter at this address and path, or why none does. */
export function locationOfExporter(url: string, path: string, { locations }: ProbeSettings): string | ProbeNote {
  const leave = (field: string, why: string): ProbeNote => ({
    reason: "LeftAlone",
    path: ["spec", "prober", field],
    message: `not probed: ${why}`,
  });
  if (!isProbePath(path)) {
    return { ...leave("path", `${path} is the path of another exporter than blackbox`), isOtherExporter: true };
  }
  const address = url.toLowerCase();
  const mapped = locations.get(address);
  if (mapped !== undefined) return mapped;
  if (address === OWN_PROBER) return DEFAULT_LOCATION;
  const mend = `to probe it, give the operator --prober-location ${url}=LOCATION`;
  const other = otherExporter(address);
  const isOtherExporter = other === undefined ? undefined : true;
  if (locations.size > 0) return { ...leave("url", `no location stands in for ${url}; ${mend}`), isOtherExporter };
  if (!other) return DEFAULT_LOCATION;
  return { ...leave("url", `${url} seems to be ${other}_exporter; ${mend}`), isOtherExporter };
}

/** blackbox_exporter's --web.route-prefix may come before /probe. */
export function isProbePath(path: string): boolean {
  return /(?:^|\/)probe\/?$/.test(path);
}

/** The well-known exporter, such as "json", that this address or name suggests. It must be in lower case. */
export function otherExporter(address: string): string | undefined {
  const port = /:(\d+)$/.exec(address)?.[1] ?? "";
  if (/blackbox|picket/.test(address) || port === "9115" || port === "19115") return undefined;
  return OTHER_NAME.exec(address)?.[1] ?? OTHER_PORTS[port];
}
