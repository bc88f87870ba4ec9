import { expect, test } from "vitest";
import { Host } from "../../host/host.ts";
import { lookOf } from "../testing/look.ts";
import { fakeNode } from "../testing/node.ts";
import { interfaceProblem } from "./interfaces.ts";

// A network namespace can have no hardware. The other tests are in network.peers.test.ts.

const route = (address, mask) => `net1\t${address}\t00000000\t0001\t0\t0\t0\t${mask}\t0\t0\t0\n`;
const SUBNET = route("0000000A", "00FFFFFF");
const CARD = { "sys/class/net/net1/device/uevent": "DRIVER=ixgbe\n" };

test.each([
  ["a card on a subnet", "True", CARD, SUBNET],
  ["a bond", "True", { "sys/class/net/net1/uevent": "DEVTYPE=bond\n" }, SUBNET],
  ["a VLAN", "True", { "sys/class/net/net1/uevent": "DEVTYPE=vlan\n" }, SUBNET],
  ["a spare port or a bond's member", "False", CARD, ""],
  ["a card with a link-local address", "False", CARD, route("0000FEA9", "0000FFFF")],
  ["one of a router's point-to-point ports", "False", CARD, route("0000000A", "FEFFFFFF")],
  ["a USB port", "False", { "sys/class/net/net1/device/uevent": "DEVTYPE=usb_interface\n" }, SUBNET],
  ["a card that is ignored", "False", CARD, SUBNET, { ignore: ["net1"] }],
  ["a card that was plugged in for a moment", "False", CARD, SUBNET, { learnAfterMs: 60_000 }],
])("when %s loses its carrier, the condition is %s", (_, status, files, routes, settings = {}) => {
  const state = "sys/class/net/net1/operstate";
  const node = fakeNode({
    ...files,
    "proc/1/net/route": routes,
    "sys/class/net/net1/flags": "0x1003\n",
    [state]: "up\n",
  });
  const look = lookOf(interfaceProblem, new Host(node.root), { learnAfterMs: 0, ...settings });
  expect(look().status).toBe("False");
  node.write(state, "down\n");
  expect(look().status).toBe(status);
});
