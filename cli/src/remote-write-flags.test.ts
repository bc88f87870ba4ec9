import { Command } from "commander";
import { expect, test } from "vitest";
import { applyEnvironment } from "./environment.ts";
import { addRemoteWriteFlags, remoteWriteOptions, remoteWriteVariables } from "./remote-write-flags.ts";

const parse = (...args) => addRemoteWriteFlags(new Command()).parse(args, { from: "user" });
const URL_FLAG = "--remote-write=https://mimir.test/push";

test("a child reads the same settings from the variables, and takes no Lease", () => {
  const flags = parse(
    "--remote-write=https://ann:a%2Cb@mimir.test/push",
    "--remote-write-interval=1m",
    "--remote-write-header=A=1",
    "--remote-write-header=B=x=y",
    "--remote-write-header-file=C=/key",
    "--remote-write-ca-file=/ca",
  ).opts();
  const child = parse().option("--no-remote-write-lease");
  applyEnvironment(child, remoteWriteVariables(flags));
  expect(child.opts()).toEqual({ ...flags, remoteWriteLease: false });
  expect(remoteWriteVariables(parse().opts())).toEqual({});
});

test.for([
  [["--remote-write=ann:hunter2@mimir.test"], "--remote-write is invalid"],
  [["--remote-write=https://ann:12/hunter2@mimir.test"], "--remote-write is invalid"],
  [["--remote-write-token-file=/token"], "need --remote-write"],
  [[URL_FLAG, "--remote-write-interval=5m"], "at most 2m"],
  [[URL_FLAG, "--remote-write-header=X-Key: hunter2"], "Use NAME=VALUE"],
  [[URL_FLAG, "--remote-write-header=Content-Type=a"], "sets the header content-type itself"],
  [[URL_FLAG, "--remote-write-password-file=/password"], "needs --remote-write-username"],
  [[URL_FLAG, "--remote-write-username=ann", "--remote-write-token-file=/token"], "one login"],
  [[URL_FLAG, "--remote-write-cert-file=/cert"], "or neither"],
])("%j is refused without quoting a secret", ([args, message]) => {
  const read = () => remoteWriteOptions(parse(...args).opts(), {});
  expect(read).toThrow(message);
  expect(read).not.toThrow("hunter2");
});
