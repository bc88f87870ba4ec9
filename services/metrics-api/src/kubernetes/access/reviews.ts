import { createHash } from "node:crypto";
import type { Kube } from "@picket/kube";
import type { ResourcePath } from "../path.ts";
import { unavailable } from "../status.ts";

const KEEP_MS = 10_000;
const MAX_KEPT = 10_000;
const TIMEOUT_MS = 10_000;

export interface User {
  readonly username: string;
  readonly uid?: string;
  readonly groups?: readonly string[];
  readonly extra?: Readonly<Record<string, readonly string[]>>;
}

export type Action =
  | { readonly resourceAttributes: ResourcePath & { readonly verb: string } }
  | { readonly nonResourceAttributes: { readonly verb: string; readonly path: string } };

interface ReviewStatus {
  readonly authenticated?: boolean;
  readonly user?: User;
  readonly allowed?: boolean;
}

/** Asks the API server who a caller is and what they may do. Answers are kept for a moment, and failures are not. */
export class Reviews {
  readonly #kube: Kube;
  /** Oldest first. */
  readonly #kept = new Map<string, { readonly untilMs: number; readonly status: Promise<ReviewStatus> }>();

  constructor(kube: Kube) {
    this.#kube = kube;
  }

  async holderOf(token: string): Promise<User | undefined> {
    const { authenticated, user } = await this.#review("authentication.k8s.io/v1", "TokenReview", { token });
    return authenticated === true && user?.username ? user : undefined;
  }

  async allows({ username: user, uid, groups, extra }: User, action: Action): Promise<boolean> {
    const spec = { user, uid, groups, extra, ...action };
    return (await this.#review("authorization.k8s.io/v1", "SubjectAccessReview", spec)).allowed === true;
  }

  #review(apiVersion: string, kind: string, spec: object): Promise<ReviewStatus> {
    const nowMs = performance.now();
    for (const [key, { untilMs }] of this.#kept) {
      if (untilMs > nowMs && this.#kept.size < MAX_KEPT) break;
      this.#kept.delete(key);
    }
    // A hash, so that no token is kept and every key is small.
    const key = createHash("sha256").update(JSON.stringify(spec)).digest("base64");
    const kept = this.#kept.get(key);
    if (kept) return kept.status;

    // Not the caller's signal: others may be waiting for the same answer.
    const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
    const status = this.#kube
      .create<{ status?: ReviewStatus }>(
        `/apis/${apiVersion}/${kind.toLowerCase()}s`,
        { apiVersion, kind, spec },
        options,
      )
      .then((review) => review.status ?? {}, unavailable(`the API server did not answer a ${kind}`));
    this.#kept.set(key, { untilMs: nowMs + KEEP_MS, status });
    status.catch(() => this.#kept.delete(key));
    return status;
  }
}
