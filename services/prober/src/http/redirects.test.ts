import { parseIp } from "@picket/addresses/ip";
import { expect, test } from "vitest";
import { Failure } from "../probe/failure.ts";
import { RedirectChain } from "./redirects.ts";
import { parseTarget } from "./url.ts";

function after(target, location, open = []) {
  const url = parseTarget(target);
  const first = { url, ip: parseIp("127.0.0.1"), serverName: "svc.test", authority: url.authority, method: "GET" };
  const journey = new RedirectChain(first, { open, credentials: [["Authorization", "secret"]] });
  journey.follow({ status: 302, headers: [] }, location);
  return journey;
}

test.for([
  ["http://127.0.0.1", "https://127.0.0.1/", "svc.test"],
  ["https://127.0.0.1:8443", "https://127.0.0.1:8443/a", "svc.test"],
  ["http://127.0.0.1:8080", "https://127.0.0.1:8443/", "127.0.0.1"],
  ["http://127.0.0.1", "https://other.test/", "other.test"],
])("from %s to %s, the certificate must be for %s", ([target, location, name]) => {
  expect(after(target, location).hop.serverName).toBe(name);
});

test("a GET keeps its Content-Type, since it loses no body", () => {
  const type = ["Content-Type", "application/json"];
  expect(after("a.test", "/b", [type]).request().headers).toContainEqual(type);
});

test("a wrong status says when credentials were kept from the redirect", () => {
  const failure = new Failure("status", "the status is 401");
  expect(after("a.test", "http://b.test/").explain(failure).detail).toContain(
    "credentials were kept from the redirect",
  );
  expect(after("a.test", "http://a.test/").explain(failure)).toBe(failure);
});

test("a Location that cannot be followed is shown without its login", () => {
  expect(() => after("a.test", "ftp://user:word@b.test/")).toThrow(
    expect.objectContaining({ detail: expect.stringContaining('"ftp://b.test/"') }),
  );
});
