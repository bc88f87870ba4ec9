import {
  describeLastFailure,
  describePodCounts,
  type HealthCheckDetailJson,
  type HealthCheckListJson,
} from "@picket/api";
import type { JSX } from "preact";
import { useApi } from "../api.ts";
import { PodsBehind } from "../parts/behind.tsx";
import { NothingMatches, TextFilter } from "../parts/filters.tsx";
import { Badge, Card, Facts, toneOf } from "../parts/layout.tsx";
import { Live } from "../parts/live.tsx";
import { PAGE_SIZE, PagedTable } from "../parts/paged-table.tsx";
import { HealthCheckTable, Why } from "../parts/tables.tsx";
import { useTitle } from "../place.ts";
import type { Route } from "../route.ts";
import { viewer } from "../viewer.ts";

export function HealthChecksPage(route: Route): JSX.Element {
  useTitle("HealthChecks");
  const { namespace: namespaceSearch, ...rest } = route.params;
  const answer = useApi<HealthCheckListJson>("healthchecks", { ...rest, namespaceSearch, limit: `${PAGE_SIZE}` });
  const none = "There are none. A HealthCheck adds probes to running pods, and needs a cluster.";
  const empty = namespaceSearch || rest.search ? <NothingMatches page="healthchecks" /> : none;
  return (
    <>
      <h1>HealthChecks</h1>
      <search class="filters">
        <TextFilter route={route} name="search" label="Search HealthChecks" />
        {!viewer().namespace && <TextFilter route={route} name="namespace" label="Namespace" />}
      </search>
      <Live answer={answer}>
        {({ total, healthChecks }) => (
          <PagedTable route={route} total={total} shown={healthChecks.length} empty={empty}>
            <HealthCheckTable rows={healthChecks} />
          </PagedTable>
        )}
      </Live>
    </>
  );
}

export function HealthCheckPage({ params: { namespace, name } }: Route): JSX.Element {
  useTitle(`${namespace}/${name}`, "HealthCheck");
  const answer = useApi<HealthCheckDetailJson>("healthcheck", { namespace, name });
  return <Live answer={answer}>{(body) => <HealthCheck {...body} />}</Live>;
}

function HealthCheck(body: HealthCheckDetailJson): JSX.Element {
  const { time, namespace, name, state, detail, probes, lastFailure: last } = body;
  const failure = last && (
    <>
      <strong>
        <Why reason={last.reason} detail={last.message} />
      </strong>
      <br />
      {describeLastFailure(body, time)}
    </>
  );
  // In any other state, the last failure is not what is wrong now.
  const cause = state === "failing" && failure;
  return (
    <>
      <h1>
        <Badge text={state} /> {`${namespace}/${name}`}
      </h1>
      {(cause || detail) && <p class={`verdict ${toneOf(state)}`}>{cause || detail}</p>}
      <Card title="Its probes">
        <Facts
          rows={[
            ["This check says", cause && detail],
            ["Pods", describePodCounts(body)],
            ...probes.map(({ kind, action }) => [`For ${kind}`, action] as const),
            ["Last failure", !cause && failure],
          ]}
        />
      </Card>
      <PodsBehind subject={body} />
    </>
  );
}
