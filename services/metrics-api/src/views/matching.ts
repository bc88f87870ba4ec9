import { groupBy, type HealthCheckJson } from "@picket/api";
import { keyOf } from "@picket/kube";
import { secretUrl } from "@picket/service/passwords";
import { required } from "../json-routes.ts";
import type { AllProbes } from "../probes/all-probes.ts";
import { sortStatuses } from "../probes/list.ts";
import type { TrackedTarget } from "../probes/target.ts";

export const MATCHES_EXPLAINED = 5;

interface Candidates {
  readonly targets: readonly TrackedTarget[];
  readonly healthChecks: readonly HealthCheckJson[];
}

/** What `/api/v1/why` is asked about, the worst first. */
export function subjectsToExplain(
  query: URLSearchParams,
  all: Candidates,
  probes: AllProbes,
  nowMs: number,
): Candidates {
  const text = String(secretUrl(required(query, "name")));
  const namespace = query.get("namespace");
  const inScope = all.targets.filter(({ check }) => !namespace || check.owner.namespace === namespace);
  const matches = bestMatches(text, { ...all, targets: inScope });
  const worstFirst = sortStatuses(matches.targets.map((target) => probes.statusOf(target, nowMs)));
  // A file that cannot be read may hold the Probe, or an edit of it.
  const files = all.targets.filter(({ fault }) => fault?.kind === "File");
  const shown = [...worstFirst.map(({ target }) => target), ...files];
  // A target with several locations is shown once, since its details cover them all.
  const groups = groupBy(shown, ({ group, cluster, id }) => group ?? `${cluster} ${id}`);
  return { ...matches, targets: [...groups.values()].flatMap((group) => group.slice(0, 1)) };
}

/**
 * What someone means by `picket why TEXT`: whatever has exactly that name, or failing that, a name that contains it.
 * A scheme and a closing slash make no difference.
 */
export function bestMatches(text: string, candidates: Candidates): Candidates {
  const plain = (name: string): string => name.toLowerCase().replace(/^[a-z][a-z\d+.-]*:\/\/|\/$/g, "");
  const wanted = plain(text);
  const tests: ((name: string) => boolean)[] = [
    (name) => name === text,
    (name) => plain(name) === wanted,
    (name) => name.toLowerCase().includes(wanted),
  ];
  for (const test of tests) {
    const targets = candidates.targets.filter(({ check: { owner, task, labels } }) =>
      [owner.name, keyOf(owner), task.target, labels.instance ?? ""].some(test),
    );
    const healthChecks = candidates.healthChecks.filter((one) => [one.name, keyOf(one)].some(test));
    if (targets.length + healthChecks.length > 0) return { targets, healthChecks };
  }
  return { targets: [], healthChecks: [] };
}
