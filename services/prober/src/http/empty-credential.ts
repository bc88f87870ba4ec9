import type { HttpConfig } from "../modules/http-schema.ts";
import { Failure } from "../probe/failure.ts";
import { valueOrFile } from "../probe/files.ts";
import type { ResponseChecker } from "./response-check.ts";

/** A refused login is the module's fault if its file is empty, as a Secret's key is before someone fills it in. */
export function blameEmptyCredential(checker: ResponseChecker, config: HttpConfig): ResponseChecker {
  const path = config.bearer_token_file || config.authorization?.credentials_file || config.basic_auth?.password_file;
  if (!path) return checker;
  return (attempt, head, session) => {
    const check = checker(attempt, head, session);
    if (head.status !== 401 && head.status !== 403) return check;
    return {
      sink: check.sink,
      async verdict(cutShort) {
        const failure = await check.verdict(cutShort);
        if (failure?.reason !== "status" || valueOrFile(undefined, path) !== "") return failure;
        return new Failure("invalid_module", `the target answered ${head.status}, and the module's ${path} is empty`);
      },
    };
  };
}
