import { type ChainCase, line, named, times, UNREADABLE, UNTRUSTED, WRONG_NAME } from "./chain-scene.ts";
import { commonName, der, ext } from "./odd-certificates.ts";

export function hostCases(): ChainCase[] {
  const rows = [
    ["SVC.Test", "svc.TEST", "ok"],
    ["svc.test", "svc.test.", "ok"],
    ["svc.test.", "svc.test.", "ok"],
    ["svc.test.", "svc.test", WRONG_NAME],
    ["*.test", "svc.test", "ok"],
    ["*.svc.test", "a_b.svc.test.", "ok"],
    ["*.svc.test", "svc.test", WRONG_NAME],
    ["*.svc.test", "a.b.svc.test", WRONG_NAME],
    ["*.svc.test", "-a.svc.test", WRONG_NAME],
    ["*.svc.test", "*.svc.test", "ok"],
    ["*.svc.test.", "a.svc.test.", WRONG_NAME],
    ["a*.svc.test", "ab.svc.test", WRONG_NAME],
    ["a.*.test", "a.svc.test", WRONG_NAME],
    ["*", "svc", WRONG_NAME],
    ["svc.test\0.other.test", "svc.test", WRONG_NAME],
    ["other.test, DNS:svc.test", "svc.test", WRONG_NAME],
    ["svc.test:443", "svc.test:443", "ok"],
    ["svc.test", "svc.test%1", WRONG_NAME],
    ["::1", "[0:0::1]", "ok"],
    ["127.0.0.1", "::ffff:127.0.0.1", "ok"],
    ["127.0.0.1", "127.0.0.2", WRONG_NAME],
    ["*.0.0.1", "127.0.0.1", WRONG_NAME],
    ["uri:https://svc.test", "svc.test", WRONG_NAME],
  ];
  const beside = (name: string | Buffer) => line([], named("svc.test", name));
  return [
    ...rows.map(
      ([listed, host, outcome]): ChainCase => [
        `${JSON.stringify(listed)} for ${host}`,
        outcome,
        { ...line([], named(listed)), host },
      ],
    ),
    ["an address as a DNS name", WRONG_NAME, { ...line([], named(der(0x82, "127.0.0.1"))), host: "127.0.0.1" }],
    ["an empty name beside a good one", "ok", beside("")],
    ["a name with a space beside a good one", "ok", beside("my host")],
    ["an unknown kind of name beside a good one", "ok", beside(der(0x88, [42, 3]))],
    ["a URN beside a good name", "ok", beside("uri:urn:uuid:1")],
    ["a URI with an IPv6 host beside a good name", "ok", beside("uri:https://u:p@[::1]:8443/a b?c")],
    ["a URI with a bad port", UNREADABLE, beside("uri:https://svc.test:port/")],
    ["a name that is not ASCII", UNREADABLE, beside("zürich.test")],
    ["an address of five bytes", UNREADABLE, beside(der(0x87, [1, 2, 3, 4, 5]))],
    ["2,000 names", "ok", line([], named(...times(2000, (index) => `host-${index}.test`), "svc.test"))],
  ];
}

export function constraintCases(): ChainCase[] {
  const directory = der(0xa4, commonName("Other"));
  // What is permitted, what is excluded, and the leaf's names beside svc.test.
  const rows: [string[], string[], string[], string][] = [
    [["test"], [], [], "ok"],
    [["SVC.test"], [], ["A.svc.TEST", "10.0.0.1"], "ok"],
    [[""], [], [], "ok"],
    [[".test"], [], [], "ok"],
    [[".svc.test"], [], [], UNTRUSTED],
    [["vc.test"], [], [], UNTRUSTED],
    [["svc.test"], [], ["other.test"], UNTRUSTED],
    [["svc.test"], [], ["*.svc.test"], "ok"],
    [["svc.test", "a.wild.test"], [], ["*.wild.test"], UNTRUSTED],
    [["test"], [], ["bad..test"], UNTRUSTED],
    [["test"], ["svc.test"], [], UNTRUSTED],
    [[], ["other.test"], [], "ok"],
    [[], [""], [], UNTRUSTED],
    [[], ["a.wild.test"], ["*.wild.test"], UNTRUSTED],
    [[], ["a.b.wild.test"], ["*.wild.test"], "ok"],
    [["10.0.0.0/9"], [], ["10.127.0.1"], "ok"],
    [["10.0.0.0/9"], [], ["10.128.0.1"], UNTRUSTED],
    [["10.0.0.0/8"], [], ["::1"], UNTRUSTED],
    [[], ["::/0"], ["10.0.0.1"], "ok"],
    [[], ["0.0.0.0/0", "::/0"], ["::1"], UNTRUSTED],
    [["email:svc.test"], [], ["email:a@mail.svc.test"], "ok"],
    [["email:a@SVC.test"], [], ['email:"a"@svc.test'], "ok"],
    [["email:a@svc.test"], [], ["email:A@svc.test"], UNTRUSTED],
    [["test"], [], ["email:nobody"], UNTRUSTED],
    [["uri:svc.test"], [], ["uri:spiffe://a.svc.test:1/b"], "ok"],
    [["uri:svc.test"], [], ["uri:spiffe://svc.test@other.test/"], UNTRUSTED],
    [["test"], [], ["uri:urn:uuid:1"], UNTRUSTED],
    [["test"], [], ["uri:https://10.0.0.1/"], UNTRUSTED],
    [["svc.test."], [], [], UNREADABLE],
  ];
  const within = [ext.constraints(["svc.test"])];
  return [
    ...rows.map(
      ([permitted, excluded, names, outcome]): ChainCase => [
        `a CA for ${JSON.stringify(permitted)} but not ${JSON.stringify(excluded)}, with ${JSON.stringify(names)}`,
        outcome,
        line([], [ext.constraints(permitted, excluded)], named("svc.test", ...names)),
      ],
    ),
    ["a root's name constraints", UNTRUSTED, line([ext.constraints(["other.test"], [], false)], [], [])],
    ["an intermediate's name outside the constraints", UNTRUSTED, line(within, [ext.names("other.test")], [])],
    ["a common name outside the constraints", "ok", line(within, { name: "other.test" })],
    [
      "a common name outside the constraints, with only an address",
      "ok",
      { ...line(within, { name: "other.test", ...named("127.0.0.1") }), host: "127.0.0.1" },
    ],
    ["a constraint on directory names", "ok", line([ext.constraints([directory], [], false)], [])],
    ["a critical constraint on directory names", UNTRUSTED, line([ext.constraints([directory])], [])],
    ["empty name constraints", UNREADABLE, line([], [ext.constraints([])], [])],
  ];
}
