import { type CauseJson, compareNames, formatAge, formatDetail, formatTimeSpent, groupBy } from "@picket/api";
import { kubeTime } from "@picket/kinds/conditions";
import { describeCause } from "../../history/incidents.ts";
import type { Sources } from "../../platform.ts";
import { causeOfIncident, findIncidents, type TenantIncident, targetsWithIncidents } from "../../tenants/incidents.ts";
import type { ResultColumn, ResultEntry, ResultObject, ResultResource } from "./resource.ts";

const TARGETS_SHOWN = 20;

interface IncidentObject extends ResultObject {
  readonly status: {
    readonly state: "open" | "ended";
    /** That of the target that failed first. */
    readonly reason?: string;
    readonly cause: CauseJson;
    readonly since: string;
    readonly ended?: string;
    readonly targetCount: number;
    readonly targets: readonly {
      readonly probe: string;
      readonly target: string;
      readonly location: string;
      readonly since: string;
      readonly ended?: string;
      readonly reason?: string;
      readonly detail?: string;
    }[];
  };
}

const COLUMNS: readonly ResultColumn<IncidentObject>[] = [
  { name: "State", description: "open or ended.", cell: ({ status }) => status.state },
  { name: "Reason", description: "Why its first target failed.", cell: ({ status }) => status.reason },
  {
    name: "Since",
    description: "How long ago it began.",
    cell: ({ status }, nowMs) => formatAge(nowMs - Date.parse(status.since)),
  },
  {
    name: "Lasted",
    description: "Until now, while it is open.",
    cell({ status: { since, ended } }, nowMs) {
      const endMs = ended ? Date.parse(ended) : nowMs;
      return formatTimeSpent((endMs - Date.parse(since)) / 1000).replace(" ", "");
    },
  },
  {
    name: "Targets",
    description: "The one that failed first, and how many more of this namespace did.",
    cell: ({ status: { targets, targetCount } }) =>
      targetCount > 1 ? `${targets[0]?.target} and ${targetCount - 1} more` : targets[0]?.target,
  },
  { name: "Cause", description: "What it is put down to.", cell: ({ status }) => status.cause.text },
  { name: "Probe", isWide: true, description: "Of its first target.", cell: ({ status }) => status.targets[0]?.probe },
  {
    name: "Detail",
    isWide: true,
    description: "Of its first target.",
    cell: ({ status }) => status.targets[0]?.detail,
  },
];

/** An incident is an object in each namespace that has targets in it, and tells of those alone. The oldest is first. */
export function incidentResource(sources: Sources): ResultResource<IncidentObject> {
  const history = sources.histories.own;
  return {
    plural: "incidents",
    kind: "Incident",
    columns: COLUMNS,
    open({ mayListPods, seesEverything }) {
      history.requireRead();
      const byNamespace = groupBy(targetsWithIncidents(history), ([, row]) => row.namespace);
      const entriesIn = async (namespace: string): Promise<ResultEntry<IncidentObject>[]> => {
        const tenant = { namespace, mayListPods };
        const incidents = await findIncidents(tenant, history, byNamespace.get(namespace) ?? []);
        const entries = [...incidents].map(([name, incident]): ResultEntry<IncidentObject> => {
          const causeOf = (): CauseJson =>
            seesEverything ? describeCause(incident.outline.cause) : causeOfIncident(tenant, incident, sources);
          return {
            name,
            sortKey: `${Math.round(incident.startMs)} ${name}`,
            read: () => objectOf(incident, namespace, causeOf()),
            complete: (object) => object,
          };
        });
        return entries.sort((a, b) => compareNames(a.sortKey, b.sortKey));
      };
      return { namespaces: [...byNamespace.keys()], entriesIn };
    },
  };
}

function objectOf(incident: TenantIncident, namespace: string, cause: CauseJson): IncidentObject {
  const { outline, startMs, endMs, targetCount } = incident;
  const targets = incident.targets
    .slice(0, TARGETS_SHOWN)
    .map(({ probe, target, location, start, end, reason, detail }) => {
      const period = { since: kubeTime(Date.parse(start)), ended: end ? kubeTime(Date.parse(end)) : undefined };
      return {
        probe,
        target,
        location,
        ...period,
        reason: reason || undefined,
        detail: formatDetail(detail) || undefined,
      };
    });
  const since = kubeTime(startMs);
  return {
    metadata: { name: outline.id, namespace, creationTimestamp: since, labels: { "picket.dev/cause": cause.kind } },
    status: {
      state: endMs ? "ended" : "open",
      reason: targets[0]?.reason,
      cause,
      since,
      ended: endMs ? kubeTime(endMs) : undefined,
      targetCount,
      targets,
    },
  };
}
