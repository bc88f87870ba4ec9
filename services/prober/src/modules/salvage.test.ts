import { expect, test } from "vitest";
import { salvageModules } from "./salvage.ts";

const around = (middle) =>
  `modules:\n  first: &base\n    prober: http\n${middle}\n  last:\n    <<: *base\n    timeout: 1s\n`;

async function salvage(text) {
  const { modules, faults } = await salvageModules(text, "f.yml");
  return { sound: [...modules.keys()], faults: faults.map(({ module, message }) => `${module}| ${message}`) };
}

test.each([
  ["a wrong value", "  bad:\n    timeout: 5 seconds", /^bad\| f.yml:5: modules.bad.timeout: must be a duration/],
  ["an unknown field", "  bad:\n    probr: http", /^bad\| f.yml:5: modules.bad.probr: unknown field/],
  ["a bad pattern", "  bad:\n    http: {fail_if_body_matches_regexp: ['(']}", /^bad\| f.yml:5: /],
  ["a tab", "  bad:\n\tprober: http", /^bad\| f.yml:5: a tab/],
  ["an open quote", '  bad:\n    prober: "http', /^bad\| f.yml:5: not valid YAML/],
  ["an open bracket", "  bad:\n    http: {valid_status_codes: [200}", /^bad\| f.yml:5: not valid YAML/],
  ["an unknown alias", "  bad: *missing", /^bad\| f.yml:4: /],
  ["a name used twice", "  first:\n    prober: tcp", /^first\| f.yml:4: /],
])("%s costs only its own module", async (_, middle, fault) => {
  const expected = { sound: ["first", "last"], faults: [expect.stringMatching(fault)] };
  expect(await salvage(around(middle))).toEqual(expected);
  expect(await salvage(around(middle).replaceAll("\n", "\r\n"))).toEqual(expected);
});

test.each([
  "  http:\n      fail_if_not_ssl: true",
  "  http:\n      fail_if_not_ssl: true\n    timeout: 1s",
  "  timeout: 1s",
  "  valid_status_codes: [200]",
  "http:\n      fail_if_not_ssl: true",
])("a module that has lost the field %j to a slip in indentation is not sound", async (slip) => {
  const { sound, faults } = await salvage(`modules:\n  icmp:\n    prober: icmp\n  web:\n    prober: http\n${slip}\n`);
  expect(sound).toEqual(["icmp"]);
  expect(faults).toContainEqual(expect.stringMatching(/^web\| f.yml:6: "\w+" seems to be a field of the module web/));
});

test("a bad module with the name of a field does not cost the one before it", async () => {
  expect((await salvage(around("  icmp: {prober: icmp, timeout: 1}"))).sound).toEqual(["first", "last"]);
});

test("a mistake outside the modules is the file's, and costs none of them", async () => {
  expect(await salvage(`${around("")}extra: 1\n`)).toEqual({
    sound: ["first", "last"],
    faults: ["| f.yml:8: extra: unknown field"],
  });
});

test.each(["", "modules: [", "modules: 3", "\0"])("%j has no sound module, and is the file's fault", async (text) => {
  expect(await salvage(text)).toEqual({ sound: [], faults: [expect.stringMatching(/^\| f.yml/)] });
});
