import { ifMissing } from "./errors.ts";
import type { Host } from "./host.ts";

export interface KernelRoute {
  readonly device: string;
  /** It is `DEFAULT_ROUTE`, or a subnet in the kernel's own notation, which is good only for comparing. */
  readonly destination: string;
}

export const DEFAULT_ROUTE = "default";

// /proc/net shows the network of whoever reads it, and process 1 has the node's.
const NET = "/proc/1/net";
/** The groups are the device, the destination, the gateway and the mask. */
const IPV4_ROUTE = /^(\S+)\t(\w{8})\t(\w{8})\t\w{4}\t\S+\t\S+\t\S+\t(\w{8})/gm;
/** The groups are the destination, its length, the gateway and the device. */
const IPV6_ROUTE = /^(\w{32}) (\w\w) \w{32} \w\w (\w{32})(?: \w{8}){4} +(\S+)$/gm;
/** Routes that refuse or drop packets have one of these devices, as has the ::/0 that the kernel always lists. */
const NO_DEVICE = ["*", "lo"];
/** This is 169.254.0.0/16, in the byte order of a little-endian and of a big-endian machine. */
const IPV4_LINK_LOCAL = /FEA9$|^A9FE/;
const IPV6_LINK_LOCAL_OR_MULTICAST = /^(?:fe80|ff)/;
const ZERO = /^0+$/;

/**
 * Lists the default routes and the subnets that the node is on, from IPv4's main table and all of IPv6's. Routes to
 * single hosts and point-to-point subnets are left out, since a node may have one for each pod.
 */
export function readRoutes(host: Host): KernelRoute[] {
  return [...ipv4Routes(host), ...ipv6Routes(host)].filter(({ device }) => !NO_DEVICE.includes(device));
}

/** Looks in all of IPv4's tables. The file lists every local address too, so it is costly where kube-proxy uses IPVS. */
export function hasIpv4DefaultInAnyTable(host: Host): boolean {
  return /^ +\/0 \w+ UNICAST/m.test(host.kernelFile(`${NET}/fib_trie`));
}

function* ipv4Routes(host: Host): Generator<KernelRoute> {
  const text = host.kernelFile(`${NET}/route`);
  for (const [, device = "", address = "", gateway = "", mask = ""] of text.matchAll(IPV4_ROUTE)) {
    const length = Number.parseInt(mask, 16).toString(2).replaceAll("0", "").length;
    // A VPN often replaces the default route with its two halves.
    if (length <= 1) yield { device, destination: DEFAULT_ROUTE };
    else if (length < 30 && ZERO.test(gateway) && !IPV4_LINK_LOCAL.test(address)) {
      yield { device, destination: `${address}/${length}` };
    }
  }
}

function* ipv6Routes(host: Host): Generator<KernelRoute> {
  for (const [, address = "", hexLength = "", gateway = "", device = ""] of ipv6Table(host).matchAll(IPV6_ROUTE)) {
    const length = Number.parseInt(hexLength, 16);
    // 2000::/3 holds every global address.
    if (length <= 3) yield { device, destination: DEFAULT_ROUTE };
    else if (length < 126 && ZERO.test(gateway) && !IPV6_LINK_LOCAL_OR_MULTICAST.test(address)) {
      yield { device, destination: `${address}/${length}` };
    }
  }
}

/** A kernel without IPv6 has no such file. */
function ipv6Table(host: Host): string {
  try {
    return host.kernelFile(`${NET}/ipv6_route`);
  } catch (error) {
    return ifMissing(error) ?? "";
  }
}
