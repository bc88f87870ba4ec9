/** What a command may use of the process. */
export interface Context {
  readonly env: NodeJS.ProcessEnv;
  readonly stdout: NodeJS.WriteStream;
  readonly stderr: NodeJS.WriteStream;
  /** Aborts on SIGINT or SIGTERM. */
  readonly signal: AbortSignal;
  readonly version: string;
}

/** Ends a command with exit code 1: the probe or check failed. The message, if there is one, is printed alone. */
export class CommandFailure extends Error {
  override readonly name = "CommandFailure";
}
