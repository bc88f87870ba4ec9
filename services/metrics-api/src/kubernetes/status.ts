const REASONS = {
  400: "BadRequest",
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  405: "MethodNotAllowed",
  406: "NotAcceptable",
  429: "TooManyRequests",
  500: "InternalError",
  503: "ServiceUnavailable",
} as const;

/** Answered as a Kubernetes `Status`. The caller reads the message; a `cause` goes to the log only. */
export class StatusError extends Error {
  override readonly name = "StatusError";
  readonly code: keyof typeof REASONS;

  constructor(code: keyof typeof REASONS, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
  }

  toJSON(): object {
    const { code, message } = this;
    return { kind: "Status", apiVersion: "v1", metadata: {}, status: "Failure", message, reason: REASONS[code], code };
  }
}

export function noSuchPath(): StatusError {
  return new StatusError(404, "the server could not find the requested resource");
}

/** For `catch`: something that the answer depends on has failed, which is not the caller's fault. */
export function unavailable(message: string): (cause: unknown) => never {
  return (cause) => {
    throw new StatusError(503, `${message}; the log of metrics-api says why`, cause);
  };
}
