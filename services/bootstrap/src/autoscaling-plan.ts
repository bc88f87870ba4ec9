import { conditionOf } from "@picket/kinds/conditions";
import type { ApiService } from "@picket/kinds/core";
import type { ApiServiceWrite } from "./api-service-plan.ts";
import { AUTOSCALING_SERVICE, METRICS_API_SERVICE } from "./names.ts";
import { downMs } from "./probation.ts";

// A group is always registered with picket-metrics-api, which serves everything. Once it has worked there, it moves to
// picket-autoscaling, and it moves back whenever that is the better place.

/** It holds the time of the move to picket-autoscaling. */
const MOVED_ANNOTATION = "picket.dev/moved-at";
/** It says why the API server could not use picket-autoscaling. Each try would stop autoscalers, so there is no other. */
const MOVED_BACK_ANNOTATION = "picket.dev/moved-back";
/** The API server looks at an APIService at least every 30 s, so a failure that begins this soon is due to the move. */
const AFTER_MOVE_MS = 45_000;
const MOVE_BACK_AFTER_MS = 10_000;

/** The flags that shape each Service's answers for one group, as `FLAG=VALUE`. They are undefined for a Service that does not answer. */
export interface ServiceSettings {
  readonly metricsApi: readonly string[] | undefined;
  readonly autoscaling: readonly string[] | undefined;
}

export interface MovePlan {
  readonly move?: ApiServiceWrite;
  /** Why it stays with picket-metrics-api, although it should not. */
  readonly obstacle?: string;
  /** Whether the obstacle may go at any moment. */
  readonly isWaiting?: boolean;
}

export function isApart({ spec }: ApiService): boolean {
  return spec.service?.name === AUTOSCALING_SERVICE;
}

/** Where one of Picket's APIServices for autoscalers should lead. */
export function planMove(
  apiService: ApiService,
  isWanted: boolean,
  settings: ServiceSettings,
  nowMs: number,
): MovePlan {
  const { metricsApi, autoscaling } = settings;
  const { name, annotations = {} } = apiService.metadata;
  // Kustomize gives a user's patch, such as the one with the adapter's rules, only to the Deployment that it names.
  const lacking = (autoscaling && metricsApi?.filter((flag) => !autoscaling.includes(flag))) ?? [];

  if (isApart(apiService)) {
    if (!metricsApi) return {};
    if (!isWanted || lacking.length > 0) return { move: moveTo(METRICS_API_SERVICE, apiService) };
    const unavailableMs = downMs(apiService, nowMs);
    if (unavailableMs < MOVE_BACK_AFTER_MS) return {};
    const movedAtMs = Date.parse(annotations[MOVED_ANNOTATION] ?? "");
    const isOutOfReach = autoscaling && nowMs - unavailableMs - movedAtMs < AFTER_MOVE_MS;
    const cause = conditionOf(apiService, "Available")?.message ?? "no reason is given";
    return { move: moveTo(METRICS_API_SERVICE, apiService, isOutOfReach ? { [MOVED_BACK_ANNOTATION]: cause } : {}) };
  }

  if (!isWanted) return {};
  const cause = annotations[MOVED_BACK_ANNOTATION];
  if (cause !== undefined) {
    const retry = `"kubectl annotate apiservice ${name} ${MOVED_BACK_ANNOTATION}-"`;
    const mend = `Open the control plane's way to its port; then run ${retry}`;
    return { obstacle: `the API server could not use ${AUTOSCALING_SERVICE}. ${mend}. The cause: ${cause}` };
  }
  if (!autoscaling) return { obstacle: `${AUTOSCALING_SERVICE} does not answer`, isWaiting: true };
  if (!metricsApi) return { obstacle: `${METRICS_API_SERVICE} has not told its settings yet`, isWaiting: true };
  if (lacking.length > 0) {
    const flags = lacking.map((setting) => setting.replace(/=.*/, "")).join(" and ");
    return { obstacle: `the Deployment ${AUTOSCALING_SERVICE} lacks its ${flags}; give both the same` };
  }
  return { move: moveTo(AUTOSCALING_SERVICE, apiService, { [MOVED_ANNOTATION]: new Date(nowMs).toISOString() }) };
}

function moveTo(name: string, { metadata, spec }: ApiService, added: Record<string, string> = {}): ApiServiceWrite {
  const { [MOVED_ANNOTATION]: _, ...kept } = metadata.annotations ?? {};
  const service = spec.service && { ...spec.service, name };
  return {
    action: "move",
    object: { metadata: { ...metadata, annotations: { ...kept, ...added } }, spec: { ...spec, service } },
  };
}
