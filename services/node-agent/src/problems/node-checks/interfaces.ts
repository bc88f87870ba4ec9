import { ifMissing } from "../../host/errors.ts";
import type { Host } from "../../host/host.ts";
import { DEFAULT_ROUTE, type KernelRoute, readRoutes } from "../../host/routes.ts";
import { Baseline, LEARN_AFTER } from "../baseline.ts";
import { nodeCheck, type Setting } from "../node-check.ts";
import { cannotCheck, HEALTHY, type Observation, problem } from "../observation.ts";

const INTERFACES = "/sys/class/net";
const IFF_UP = 1;
const NAMES: Setting<string[]> = {
  default: [],
  schema: (types) => types.listOf(types.text().regex(/^[^\s/:]{1,15}$/, "must be the name of a network interface")),
};

/** Each is worded to follow the interface's name in a message. */
type InterfaceState = "works" | "has no carrier" | "is switched off" | "is missing";
type InterfaceSettings = { learnAfterMs: number } & Record<"required" | "ignore", string[]>;

export const interfaceProblem = nodeCheck<InterfaceSettings>({
  name: "InterfaceProblem",
  healthy: { reason: "InterfacesAreUp", message: "the network interfaces that the node relies on are up" },
  settings: { learnAfterMs: LEARN_AFTER, required: NAMES, ignore: NAMES },
  poll: {
    reasons: ["InterfaceIsDown", "LoopbackIsDown"],
    createLook(host, settings, _all, sightings) {
      const baseline = new Baseline(sightings, settings);
      return () => lookAtInterfaces(host, settings, baseline);
    },
  },
});

/** Starts from the routes, so spare ports, a bond's members and the pods' many interfaces are never opened. */
function lookAtInterfaces(host: Host, settings: InterfaceSettings, baseline: Baseline): Observation {
  const routes = readRoutes(host);
  if (!host.hasKernelFile(INTERFACES)) return cannotCheck(`there is no ${INTERFACES}`);
  const loopback = stateOf(host, "lo");
  if (loopback !== "works") return problem("LoopbackIsDown", `lo ${loopback}`);

  const working = routes.filter(({ device }) => stateOf(host, device) === "works");
  const reliedOn = new Set(routesReliedOn(host, working).map(({ device, destination }) => `${device} ${destination}`));
  baseline.observe(reliedOn);

  const down = new Map(settings.required.map((name) => [name, stateOf(host, name)]));
  for (const key of baseline.learned().filter((each) => !reliedOn.has(each))) {
    const [name = "", destination] = key.split(" ");
    const state = stateOf(host, name);
    // To remove an interface, switch it off or take its address is somebody's choice. To lose the carrier is not.
    if (state !== "has no carrier" || settings.ignore.includes(name)) baseline.forget(key);
    else if (!working.some((route) => route.destination === destination)) down.set(name, state);
  }
  const messages = [...down].filter(([, state]) => state !== "works").map(([name, state]) => `${name} ${state}`);
  return messages.length > 0 ? problem("InterfaceIsDown", messages.join("; ")) : HEALTHY;
}

/** An interface with a default route is judged by that alone, so that a second way out can stand in for it. */
function routesReliedOn(host: Host, routes: readonly KernelRoute[]): KernelRoute[] {
  const defaults = routes.filter(({ destination }) => destination === DEFAULT_ROUTE);
  const others = routes.filter(({ device }) => !defaults.some((route) => route.device === device));
  return [...defaults, ...others.filter(({ device }) => isCabled(host, device))];
}

/** Bridges and tunnels lose their carrier in ordinary use. So does the USB port of a server's management controller. */
function isCabled(host: Host, name: string): boolean {
  const folder = `${INTERFACES}/${name}`;
  const type = /^DEVTYPE=(.*)/m.exec(host.optionalKernelFile(`${folder}/uevent`) ?? "")?.[1];
  if (type !== undefined) return type === "bond" || type === "vlan";
  const hardware = host.optionalKernelFile(`${folder}/device/uevent`);
  return hardware !== undefined && !hardware.includes("DEVTYPE=usb");
}

function stateOf(host: Host, name: string): InterfaceState {
  try {
    if ((Number(host.kernelFile(`${INTERFACES}/${name}/flags`)) & IFF_UP) === 0) return "is switched off";
    // The file `carrier` can wait for a lock that a sick driver holds. A driver that keeps no state says "unknown".
    const state = host.kernelFile(`${INTERFACES}/${name}/operstate`).trim();
    return state === "down" || state === "lowerlayerdown" ? "has no carrier" : "works";
  } catch (error) {
    return ifMissing(error) ?? "is missing";
  }
}
