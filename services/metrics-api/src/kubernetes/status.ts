import { HttpError } from "@picket/service";

const REASONS: Readonly<Record<number, string>> = {
  400: "BadRequest",
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  405: "MethodNotAllowed",
  406: "NotAcceptable",
  410: "Expired",
  429: "TooManyRequests",
  500: "InternalError",
  503: "ServiceUnavailable",
};

/** The Kubernetes `Status` that answers a failed request. */
export function describeFailure({ status: code, message }: HttpError): object {
  return { kind: "Status", apiVersion: "v1", metadata: {}, status: "Failure", message, reason: REASONS[code], code };
}

export function noSuchPath(): HttpError {
  return new HttpError(404, "the server could not find the requested resource");
}

/** For `catch`, when something that the answer depends on has failed. The cause goes to the log, and not to the caller. */
export function unavailable(message: string): (cause: unknown) => never {
  return (cause) => {
    throw Object.assign(new HttpError(503, `${message}; the log of metrics-api says why`), { cause });
  };
}
