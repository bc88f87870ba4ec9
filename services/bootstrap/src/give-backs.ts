import { type Kube, type KubeObject, pathOf, RESOURCES } from "@picket/kube";
import type { ApiGroup } from "./api-service-plan.ts";
import { GIVEN_BACK_CONFIG_MAP, OWN_LABELS } from "./names.ts";
import type { GiveBack } from "./probation.ts";

const VERSION = 1;
/** It holds the group back until a person deletes it, which is the safe side. */
const UNREADABLE: GiveBack = { atMs: Number.POSITIVE_INFINITY, count: 1, cause: "its record cannot be read" };

interface ConfigMap extends KubeObject {
  readonly data?: Readonly<Record<string, string>>;
}

/** The groups that failed their probation, as they were when read. A key of the ConfigMap holds each one's record. */
export class GiveBacks {
  readonly #kube: Kube;
  #stored: ConfigMap | undefined;

  static async read(kube: Kube, signal: AbortSignal): Promise<GiveBacks> {
    const path = pathOf(RESOURCES.configMaps, { namespace: kube.namespace, name: GIVEN_BACK_CONFIG_MAP });
    return new GiveBacks(kube, await kube.find<ConfigMap>(path, { signal }));
  }

  private constructor(kube: Kube, stored: ConfigMap | undefined) {
    this.#kube = kube;
    this.#stored = stored;
  }

  of(group: ApiGroup): GiveBack | undefined {
    const text = this.#stored?.data?.[group];
    return text === undefined ? undefined : parseGiveBack(text);
  }

  /** Undefined deletes the record. It fails if another replica has written since the ConfigMap was read. */
  async set(group: ApiGroup, record: GiveBack | undefined, signal: AbortSignal): Promise<void> {
    const kube = this.#kube;
    const { namespace } = kube;
    const metadata = this.#stored?.metadata ?? { namespace, name: GIVEN_BACK_CONFIG_MAP, labels: OWN_LABELS };
    const body = { metadata, data: { ...this.#stored?.data, [group]: record && formatGiveBack(record) } };
    this.#stored = this.#stored
      ? await kube.replace(pathOf(RESOURCES.configMaps, metadata), body, { signal })
      : await kube.create(pathOf(RESOURCES.configMaps, { namespace }), body, { signal });
  }
}

export function formatGiveBack({ atMs, count, cause }: GiveBack): string {
  return JSON.stringify({ version: VERSION, at: new Date(atMs).toISOString(), count, cause });
}

export function parseGiveBack(text: string): GiveBack {
  try {
    const { version, at, count, cause } = JSON.parse(text);
    const atMs = Date.parse(at);
    return version === VERSION && atMs > 0 && count > 0 ? { atMs, count, cause: `${cause}` } : UNREADABLE;
  } catch {
    return UNREADABLE;
  }
}
