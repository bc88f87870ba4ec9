import type { X509Certificate } from "node:crypto";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { TLSSocket } from "node:tls";
import type { Kube } from "@picket/kube";
import { HttpError, type Logger } from "@picket/service";
import { presentedChain } from "./chain.ts";
import { identify } from "./identity.ts";
import { AccessReviews, type KubeUser, type ReviewedAction } from "./reviews.ts";
import { type ClusterTrust, watchTrust } from "./trust.ts";

const AUTHENTICATED = "system:authenticated";
const ANONYMOUS = "system:unauthenticated";
const MASTERS = "system:masters";

/** Leaves it to the cluster who a caller is and what they may read. Without a cluster, nobody gets in. */
export class AccessControl {
  readonly #kube: Kube | undefined;
  readonly #reviews: AccessReviews | undefined;
  readonly #chains = new WeakMap<Socket, X509Certificate[]>();
  #trust: ClusterTrust | undefined;

  constructor(kube: Kube | undefined) {
    this.#kube = kube;
    this.#reviews = kube && new AccessReviews(kube);
  }

  get waitingFor(): string | undefined {
    return this.#kube && !this.#trust ? "the cluster's certificate authorities have not been read yet" : undefined;
  }

  async run(log: Logger, signal: AbortSignal): Promise<void> {
    if (!this.#kube) return log.warn("there is no cluster to vouch for callers, so the secure port refuses them all");
    const onTrust = (trust: ClusterTrust): void => {
      this.#trust = trust;
    };
    await watchTrust(this.#kube, log, onTrust, signal);
  }

  /** Throws a 401 unless a certificate or a bearer token proves who is calling. */
  async authenticate({ socket, headers, headersDistinct }: IncomingMessage): Promise<KubeUser> {
    const chain = this.#chains.get(socket) ?? (socket instanceof TLSSocket ? presentedChain(socket) : []);
    this.#chains.set(socket, chain);
    const token = bearerTokenIn(headers);
    const user =
      (this.#trust && identify(chain, headersDistinct, this.#trust, Date.now())) ??
      (token === undefined ? undefined : await this.#reviews?.holderOf(token));
    if (!user) {
      throw chain.length > 0 && this.waitingFor
        ? new HttpError(503, this.waitingFor)
        : new HttpError(401, "Unauthorized");
    }
    const { username, groups = [] } = user;
    const isGrouped = username === "system:anonymous" || groups.includes(AUTHENTICATED) || groups.includes(ANONYMOUS);
    return isGrouped ? user : { ...user, groups: [...groups, AUTHENTICATED] };
  }

  async allows(user: KubeUser, action: ReviewedAction): Promise<boolean> {
    return user.groups?.includes(MASTERS) || ((await this.#reviews?.allows(user, action)) ?? false);
  }

  /** Throws a 403 unless RBAC allows it. */
  async authorize(user: KubeUser, action: ReviewedAction): Promise<void> {
    if (!(await this.allows(user, action))) throw forbidden(user.username, action);
  }
}

export function forbidden(username: string, action: ReviewedAction): HttpError {
  return new HttpError(403, `forbidden: User ${JSON.stringify(username)} cannot ${describeAction(action)}`);
}

export function bearerTokenIn({ authorization = "" }: IncomingHttpHeaders): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization)?.[1];
}

function describeAction(action: ReviewedAction): string {
  if ("nonResourceAttributes" in action) return `get path ${JSON.stringify(action.nonResourceAttributes.path)}`;
  const { verb, group, namespace, resource, subresource } = action.resourceAttributes;
  const what = JSON.stringify(subresource ? `${resource}/${subresource}` : resource);
  const where = namespace ? `in the namespace ${JSON.stringify(namespace)}` : "at the cluster scope";
  return `${verb} resource ${what} in API group "${group}" ${where}`;
}
