import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { createProgram, main } from "../cli/src/main.ts";
import { toolPath } from "./tools.ts";

const INSTALL_MS = 300_000;

/** What is typed after `picket` and before Tab, and the words that the shell then has. */
const CASES = [
  ["stat", "status"],
  ["--vers", "--version"],
  ["help unins", "help uninstall"],
  ["status --all", "status --all-namespaces"],
  ["status --state fa", "status --state failing"],
  ["status --state=st", "status --state=stale"],
  ["status -o j", "status -o json"],
  ["probe -o y", "probe -o yaml"],
  ["prober --config.ch", "prober --config.check"],
  ["notify t", "notify test"],
  ["completion z", "completion zsh"],
  ["top --server 127.0.0.1:9720 po", "top --server 127.0.0.1:9720 pods"],
  ["top --containers po", "top --containers pods"],
  ["doctor bus ic", "doctor bus icmp"],
  ["up --modules bla", "up --modules blackbox.yml"],
  ["up --modules=bla", "up --modules=blackbox.yml"],
  ["check blackbox.yml my", "check blackbox.yml my probes.yaml"],
  ["up --data-dir sta", "up --data-dir state"],
  // Nothing fits these.
  ["status -o y", "status -o y"],
  ["status --modu", "status --modu"],
  ["status -n bla", "status -n bla"],
  ["why bla", "why bla"],
  ["top pods no", "top pods no"],
  ["up --data-dir bla", "up --data-dir bla"],
];

/** A folder with the shell's script, as the command prints it, and some files to complete. */
async function folderFor(shell, name = "script") {
  let script = "";
  const stdout = { write: (text) => (script += text) };
  expect(await main(["completion", shell], { env: {}, stdout, version: "0" })).toBe(0);
  return tempDir({ [name]: script, "blackbox.yml": "", "my probes.yaml": "", "state/file": "", "state.txt": "" });
}

function run(program, args, folder, input = "") {
  const env = { PATH: process.env.PATH, HOME: tempDir(), TERM: "xterm", LANG: "C.UTF-8" };
  const running = promisify(execFile)(program, args, { cwd: folder, env, timeout: 100_000 });
  running.child.stdin.write(input);
  return running;
}

/** Types each case, Tab and Enter into a terminal. There `picket` is a function that prints its arguments. */
async function typeCases(shell, folder, setUp) {
  const lines = [setUp, 'picket() { echo "GOT"":$*:"; }', ...CASES.map(([typed]) => `picket ${typed}\t`), "exit 0", ""];
  const { stdout } = await run("script", ["-qec", shell, "/dev/null"], folder, lines.join("\n"));
  return [...stdout.matchAll(/GOT:(.*?)\/?:\r?$/gm)].map(([, words]) => words);
}

const EXPECTED = CASES.map(([, words]) => words);

test("bash completes commands, flags, choices and files", async () => {
  expect(await typeCases("bash --norc -i", await folderFor("bash"), 'eval "$(cat script)"')).toEqual(EXPECTED);
});

test.each([
  ["that is sourced", "script", "autoload compinit; compinit -uD; source ./script"],
  ["in fpath", "functions/_picket", "fpath=($PWD/functions $fpath); autoload compinit; compinit -uD"],
])("zsh does so with a script %s", { timeout: INSTALL_MS }, async (_, name, setUp) => {
  const zsh = await toolPath("zsh_shell");
  expect(await typeCases(`${zsh} -fi`, await folderFor("zsh", name), setUp)).toEqual(EXPECTED);
});

test("fish does so, and offers every flag of every command", { timeout: INSTALL_MS }, async () => {
  const fish = await toolPath("fish_shell");
  const folder = await folderFor("fish");
  const offersFor = async (lines) => {
    const program =
      'source $argv[1]; function picket; end; for line in $argv[2..]; complete -C "picket $line"; echo ===; end';
    const { stdout, stderr } = await run(fish, ["-c", program, "--", join(folder, "script"), ...lines], folder);
    expect(stderr).toBe("");
    return stdout.split("===\n").map((block) => block.match(/^[^\t\n]+/gm) ?? []);
  };

  const offers = await offersFor(CASES.map(([typed]) => typed));
  const completed = CASES.map(([typed], at) => {
    const [, before, word] = /^(.*?)(\S*)$/.exec(typed);
    // fish also lists loose matches, which Tab takes only if no word begins with what was typed.
    const fitting = offers[at].filter((offer) => offer.startsWith(word));
    return fitting.length === 0 ? typed : before + fitting.join("|").replace(/\/$/, "");
  });
  expect(completed).toEqual(EXPECTED);

  const { commands } = createProgram({ env: {}, version: "0" });
  const flags = await offersFor(commands.map((command) => `${command.name()} --`));
  for (const [at, command] of commands.entries()) {
    const visible = command.options.filter(({ hidden }) => !hidden).map(({ long }) => long);
    expect(flags[at].sort(), command.name()).toEqual([...visible, "--help"].sort());
    // The scripts know one level of commands.
    expect(command.commands).toEqual([]);
  }
});
