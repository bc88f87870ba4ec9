import fc from "fast-check";
import { expect, test } from "vitest";
import { AddressGuard } from "./guard.ts";
import { contains, hashIp, ipOf, parseCidr, parseIp } from "./ip.ts";

const denies = (guard, address) => guard.denial(parseIp(address)) !== undefined;
const guardOf = (denyCidr, allowCidr = []) => new AddressGuard({ denyCidr, allowCidr });

test.for([
  "169.254.169.254",
  "::ffff:169.254.169.254",
  "::ffff:a9fe:a9fe",
  "64:ff9b::a9fe:a9fe",
  "fd00:ec2::254",
  "FD00:0EC2:0::254%eth0",
  "100.100.100.200",
])("the metadata address %s is denied by default", (address) =>
  expect(new AddressGuard().denial(parseIp(address))).toContain("is a cloud metadata address"),
);

test("other addresses are allowed by default", () => {
  expect(
    ["127.0.0.1", "10.0.0.1", "169.254.20.10", "::1"].filter((address) => denies(new AddressGuard(), address)),
  ).toEqual([]);
});

test("the narrowest range decides, and an allowance wins a tie", () => {
  const guard = guardOf(["10.0.0.0/8, 10.1.2.3"], ["10.1.0.0/16", "169.254.0.0/16", "169.254.170.2"]);
  const addresses = ["10.2.0.1", "10.1.0.1", "10.1.2.3", "169.254.169.254", "169.254.170.2"];
  expect(addresses.map((address) => denies(guard, address))).toEqual([true, false, true, true, false]);
});

test("the unspecified addresses count as loopback, which they reach", () => {
  expect(["0.0.0.0", "::"].map((address) => denies(guardOf(["127.0.0.0/8", "::1"]), address))).toEqual([true, true]);
});

test.for(["", "10.0.0.0/33", "10.0.0/8", "svc.test", "::/129"])("the range %j is refused", (range) => {
  expect(() => guardOf([range])).toThrow(/--deny-cidr .* is invalid/);
});

test("a range holds exactly the addresses that share its prefix", () => {
  const bytes = fc.uint8Array({ minLength: 16, maxLength: 16 });
  const property = fc.property(bytes, fc.nat(127), fc.nat(128), (base, flipped, bits) => {
    base[0] = 0x20;
    const other = base.with(flipped >> 3, base[flipped >> 3] ^ (0x80 >> (flipped % 8)));
    expect(contains(parseCidr(`${ipOf(base).text}/${bits}`), parseIp(ipOf(other).text))).toBe(flipped >= bits);
  });
  fc.assert(property, { seed: 1 });
});

test("addresses hash as in blackbox_exporter", () => {
  expect(["127.0.0.1", "::ffff:127.0.0.1", "::1"].map((address) => hashIp(parseIp(address)))).toEqual([
    3668918509, 3668918509, 1751717746,
  ]);
});
