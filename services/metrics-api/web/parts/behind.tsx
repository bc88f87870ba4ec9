import {
  ageOf,
  describeCalm,
  describePodState,
  describeRoute,
  formatBytes,
  formatCpu,
  formatDetail,
  formatShare,
  type PodEvidence,
  type PodsBehindJson,
} from "@picket/api";
import type { JSX } from "preact";
import { Badge, Card, type Column, firstFew, Table } from "./layout.tsx";
import { NodeLink } from "./tables.tsx";

const COLUMNS: readonly Column<PodEvidence>[] = [
  ["Pod", ({ name }) => name, "prose"],
  // It is never green, since a pod that the kubelet calls ready may be the one that fails.
  ["Kubelet says", (pod) => <Badge text={describePodState(pod)} tone={pod.ready ? "none" : "bad"} />, "labelled"],
  ["Node", ({ node }) => (node ? <NodeLink name={node} /> : "-")],
  ["Restarts", ({ restarts }) => restarts, "number"],
  ["OOM kills", ({ oomKills }) => oomKills ?? "-", "number"],
  ["CPU", ({ cpuCores }) => formatCpu(cpuCores), "number"],
  ["Throttled, peak", ({ peak }) => formatShare(peak.throttling), "number"],
  ["Memory", ({ workingSetBytes }) => formatBytes(workingSetBytes), "number"],
  ["Of limit, peak", ({ peak }) => formatShare(peak.memoryShare), "number"],
];

export function PodsBehind({ subject }: { subject: PodsBehindJson & { time: string } }): JSX.Element {
  if (!subject.behind) return <p class="muted">No pods are shown, because {subject.noPodsBecause}.</p>;
  const { behind, time } = subject;
  const { findings, totalFindings, pods, totalPods } = behind;
  return (
    <Card title="The pods behind it" aside={describeRoute(behind)}>
      {findings.length === 0 && <p class="muted">{describeCalm(behind, time)}</p>}
      <ul class="findings">
        {findings.map(({ text, at }) => (
          <li key={text}>
            {formatDetail(text)} {at && <span class="muted">{ageOf(at, time)} ago</span>}
          </li>
        ))}
        {totalFindings > findings.length && (
          <li class="muted">and {totalFindings - findings.length} more of these kinds</li>
        )}
      </ul>
      {pods.length > 0 && <Table rows={pods} columns={COLUMNS} keyOf={({ name }) => name} />}
      <small>{firstFew({ total: totalPods, items: pods })}</small>
    </Card>
  );
}
