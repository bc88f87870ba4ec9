import { inspect } from "node:util";
import { UsageError } from "@picket/service/errors";
import { Command, CommanderError } from "commander";
import { bootstrapCommands } from "./commands/bootstrap.ts";
import { checkCommands } from "./commands/check.ts";
import { completionCommands } from "./commands/completion.ts";
import { controllerCommands } from "./commands/controller.ts";
import { doctorCommands } from "./commands/doctor.ts";
import { incidentsCommands } from "./commands/incidents.ts";
import { meshCommands } from "./commands/mesh.ts";
import { metricsApiCommands } from "./commands/metrics-api.ts";
import { nodeAgentCommands } from "./commands/node-agent.ts";
import { notifyCommands } from "./commands/notify.ts";
import { openCommands } from "./commands/open.ts";
import { operatorCommands } from "./commands/operator.ts";
import { addTargetHelp } from "./commands/probe.ts";
import { proberCommands, withImpliedProber } from "./commands/prober.ts";
import { problemsCommands } from "./commands/problems.ts";
import { recorderCommands } from "./commands/recorder.ts";
import { replayCommands } from "./commands/replay.ts";
import { silenceCommands } from "./commands/silence.ts";
import { statusCommands } from "./commands/status.ts";
import { topCommands } from "./commands/top.ts";
import { uninstallCommands } from "./commands/uninstall.ts";
import { upCommands } from "./commands/up.ts";
import { uptimeCommands } from "./commands/uptime.ts";
import { watchCommands } from "./commands/watch.ts";
import { whyCommands } from "./commands/why.ts";
import { CommandFailure, type Context } from "./context.ts";
import { applyEnvironment } from "./environment.ts";

const COMMANDS = [
  upCommands,
  statusCommands,
  whyCommands,
  openCommands,
  incidentsCommands,
  uptimeCommands,
  silenceCommands,
  notifyCommands,
  watchCommands,
  topCommands,
  problemsCommands,
  replayCommands,
  meshCommands,
  doctorCommands,
  checkCommands,
  operatorCommands,
  proberCommands,
  nodeAgentCommands,
  controllerCommands,
  metricsApiCommands,
  recorderCommands,
  bootstrapCommands,
  uninstallCommands,
  completionCommands,
];

const SETTING_UP = "Set up and look after Picket:";
/** The headings of `picket --help`. A command that is not named here is listed under `SETTING_UP`. */
const HELP_GROUPS = {
  "Try Picket on this machine:": "up probe check",
  "See what is wrong:": "status why open incidents uptime watch top problems mesh doctor",
  [SETTING_UP]: "",
  "Run one service:": "operator prober node-agent controller metrics-api recorder bootstrap etcd-operator",
};

/** Gives each command its heading, and returns them in the order of the headings. */
function inHelpGroups(commands: readonly Command[]): Command[] {
  const groups = Object.entries(HELP_GROUPS);
  const headingOf = (command: Command): string =>
    groups.find(([, names]) => names.split(" ").includes(command.name()))?.[0] ?? SETTING_UP;
  return groups.flatMap(([heading]) =>
    commands.filter((command) => headingOf(command) === heading).map((command) => command.helpGroup(heading)),
  );
}

/** The value of an option that is misspelt may be a password. */
function withoutOptionValue(error: string): string {
  return error.replace(/^(error: unknown option '(?:--[\w.-]+(?==)|-\w(?=.*[:=]))).*'/, "$1'");
}

export function createProgram(context: Context): Command {
  const program = new Command("picket")
    .description("Probes services, measures nodes and pods, and detects sick nodes.")
    .version(context.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => context.stdout.write(text),
      writeErr: (text) => context.stderr.write(text),
      outputError: (text, write) => write(withoutOptionValue(text)),
    })
    .addHelpText("afterAll", "\nEvery flag can be set by a variable instead: --log-level is PICKET_LOG_LEVEL.")
    .hook("preAction", (_, command) => applyEnvironment(command, context.env));
  const inherit = (command: Command): Command => {
    for (const child of command.commands) inherit(child);
    return command.copyInheritedSettings(program);
  };
  const commands = COMMANDS.flatMap((create) => create(context));
  for (const command of inHelpGroups(commands)) program.addCommand(inherit(command));
  return program.commandsGroup(SETTING_UP).helpCommand(true);
}

/** Resolves with the exit code: 0 good, 1 the probe or check failed, 2 wrong usage. */
export async function main(args: readonly string[], context: Context): Promise<number> {
  try {
    const program = createProgram(context);
    await addTargetHelp(program, args);
    await program.parseAsync(withImpliedProber(args), { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const expected = error instanceof UsageError || error instanceof CommandFailure;
    const text = expected ? error.message : inspect(error);
    if (text) context.stderr.write(`error: ${text}\n`);
    return error instanceof UsageError ? 2 : 1;
  }
}
