import { type ConditionListJson, formatAllocation, type NodeUsage, type UsageListJson } from "@picket/api";
import type { JSX } from "preact";
import { useApi } from "../api.ts";
import { Choice, ClusterChoice, NothingMatches, TextFilter } from "../parts/filters.tsx";
import { type Column, count, Table } from "../parts/layout.tsx";
import { Live, LivePart } from "../parts/live.tsx";
import { PAGE_SIZE, PagedTable } from "../parts/paged-table.tsx";
import { measurerColumn, NodeLink, ProblemTable, SORT_CHOICES, USAGE_COLUMNS } from "../parts/tables.tsx";
import { useTitle } from "../place.ts";
import type { Route } from "../route.ts";

const COLUMNS: readonly Column<NodeUsage>[] = [
  ["Node", NodeLink, "prose"],
  ["CPU used", (node) => formatAllocation(node).cpu, "number"],
  ["Memory used", (node) => formatAllocation(node).memory, "number"],
  ...USAGE_COLUMNS,
];

export function NodesPage(route: Route): JSX.Element {
  useTitle("Nodes");
  const answer = useApi<UsageListJson>("nodes", { ...route.params, limit: `${PAGE_SIZE}` });
  // A silent node has no usage, and would otherwise be missing from this page altogether.
  const { cluster, search, labelSelector, sickOffset: offset } = route.params;
  const sick = useApi<ConditionListJson>("conditions", {
    cluster,
    search,
    labelSelector,
    offset,
    limit: `${PAGE_SIZE}`,
  });
  const unmeasured = "No node is measured. Usage appears once an agent on Linux has reported twice.";
  const unmatched = sick.body?.total ? "No node that matches is measured." : <NothingMatches page="nodes" />;
  const empty = search || labelSelector ? unmatched : unmeasured;
  return (
    <>
      <h1>Nodes</h1>
      <search class="filters">
        <TextFilter route={route} name="search" label="Search nodes" />
        <TextFilter route={route} name="labelSelector" label="Labels, such as pool=web" />
        <Choice route={route} name="sortBy" label="Order" choices={[["name", "By name"], ...SORT_CHOICES]} />
        <ClusterChoice route={route} clusters={answer.body?.clusters} />
      </search>
      <Live answer={answer}>
        {({ total, nodes = [] }) => (
          <>
            <LivePart name="The conditions of nodes" answer={sick}>
              {(list) => <SickNodes route={route} list={list} />}
            </LivePart>
            <PagedTable
              route={route}
              total={total}
              shown={nodes.length}
              title="Usage"
              aside={count(total, "node")}
              empty={empty}
            >
              <Table
                rows={nodes}
                columns={[...COLUMNS, measurerColumn(nodes)]}
                keyOf={(node) => `${node.cluster} ${node.name}`}
              />
            </PagedTable>
          </>
        )}
      </Live>
    </>
  );
}

function SickNodes({
  route,
  list: { time, total, conditions },
}: {
  route: Route;
  list: ConditionListJson;
}): JSX.Element {
  return (
    <PagedTable
      route={route}
      name="sickOffset"
      total={total}
      shown={conditions.length}
      title="Sick and tainted nodes"
      aside={count(total, "condition")}
    >
      <ProblemTable rows={conditions} now={time} withNode />
    </PagedTable>
  );
}
