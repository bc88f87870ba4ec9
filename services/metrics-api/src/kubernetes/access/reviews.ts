import { createHash } from "node:crypto";
import type { Kube } from "@picket/kube";
import type { ResourcePath } from "../path.ts";
import { unavailable } from "../status.ts";

const CACHED_FOR_MS = 10_000;
const MAX_CACHED = 10_000;
const TIMEOUT_MS = 10_000;

export interface KubeUser {
  readonly username: string;
  readonly uid?: string;
  readonly groups?: readonly string[];
  readonly extra?: Readonly<Record<string, readonly string[]>>;
}

export type ReviewedAction =
  | { readonly resourceAttributes: Omit<ResourcePath, "version"> & { readonly verb: string } }
  | { readonly nonResourceAttributes: { readonly verb: string; readonly path: string } };

interface ReviewStatus {
  readonly authenticated?: boolean;
  readonly user?: KubeUser;
  readonly allowed?: boolean;
}

/** Asks the API server who a caller is and what they may do. Answers are kept for a moment, and failures are not. */
export class AccessReviews {
  readonly #kube: Kube;
  /** Oldest first. */
  readonly #cache = new Map<string, { readonly untilMs: number; readonly status: Promise<ReviewStatus> }>();

  constructor(kube: Kube) {
    this.#kube = kube;
  }

  async holderOf(token: string): Promise<KubeUser | undefined> {
    const { authenticated, user } = await this.#review("authentication.k8s.io/v1", "TokenReview", { token });
    return authenticated === true && user?.username ? user : undefined;
  }

  async allows({ username: user, uid, groups, extra }: KubeUser, action: ReviewedAction): Promise<boolean> {
    const spec = { user, uid, groups, extra, ...action };
    return (await this.#review("authorization.k8s.io/v1", "SubjectAccessReview", spec)).allowed === true;
  }

  #review(apiVersion: string, kind: string, spec: object): Promise<ReviewStatus> {
    const nowMs = performance.now();
    for (const [key, { untilMs }] of this.#cache) {
      if (untilMs > nowMs && this.#cache.size < MAX_CACHED) break;
      this.#cache.delete(key);
    }
    // The key is a hash, so that it is small and holds no token.
    const key = createHash("sha256").update(JSON.stringify(spec)).digest("base64");
    const cached = this.#cache.get(key);
    if (cached) return cached.status;

    // The caller's signal is not used, since others may be waiting for the same answer.
    const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
    const path = `/apis/${apiVersion}/${kind.toLowerCase()}s`;
    const status = this.#kube
      .create<{ status?: ReviewStatus }>(path, { apiVersion, kind, spec }, options)
      .then((review) => review.status ?? {}, unavailable(`the API server did not answer a ${kind}`));
    this.#cache.set(key, { untilMs: nowMs + CACHED_FOR_MS, status });
    status.catch(() => this.#cache.delete(key));
    return status;
  }
}
