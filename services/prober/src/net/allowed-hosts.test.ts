import { expect, test } from "vitest";
import { AllowedHosts, parseHostRule } from "./allowed-hosts.ts";

test.for([
  ["api.shop.svc", "API.Shop.svc", 443, true],
  ["api.shop.svc", "api.shop.svc.evil.test", 443, false],
  ["api.shop.svc", "evil-api.shop.svc", 443, false],
  ["shop.dev", "shop.dev.", 443, false],
  ["api.shop.svc:443", "api.shop.svc", 80, false],
  ["api.shop.svc:443", "api.shop.svc", undefined, false],
  ["*.shop.svc", "a.b.shop.svc", 80, true],
  ["*.shop.svc", "shop.svc", 80, false],
  ["*.shop.svc", "evilshop.svc", 80, false],
  ["*.shop.svc", "evil.test/.shop.svc", 80, false],
  ["[fd00::1]:80", "fd00:0::1", 80, true],
  ["fd00::1", "fd00::2", 80, false],
])("%s, asked about %s and the port %s, says %s", ([entry, host, port, isAllowed]) => {
  expect(new AllowedHosts([entry]).allows(host, port)).toBe(isAllowed);
});

test.for(["", "*", "*.", "a.*.test", "https://a.test", "a.test/path", "a.test:http", "a.test:0", "10.0.0.0/8", "a b"])(
  "%j is no entry",
  (entry) => {
    expect(parseHostRule(entry)).toBeUndefined();
  },
);
