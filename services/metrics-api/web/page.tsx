import { type JSX, render } from "preact";
import { BudgetsPage } from "./pages/budgets.tsx";
import { HealthCheckPage, HealthChecksPage } from "./pages/health-checks.tsx";
import { IncidentPage } from "./pages/incident.tsx";
import { IncidentsPage } from "./pages/incidents.tsx";
import { NetworkPage } from "./pages/network.tsx";
import { NodePage } from "./pages/node.tsx";
import { NodesPage } from "./pages/nodes.tsx";
import { OverviewPage } from "./pages/overview.tsx";
import { TargetPage } from "./pages/target.tsx";
import { TargetsPage } from "./pages/targets.tsx";
import { rememberPlace, usePlace, useTitle } from "./place.ts";
import { hrefOf, type Route, useRoute } from "./route.ts";
import { viewer } from "./viewer.ts";

const PAGES = new Map<string, (route: Route) => JSX.Element>([
  ["", OverviewPage],
  ["targets", TargetsPage],
  ["target", TargetPage],
  ["incidents", IncidentsPage],
  ["incident", IncidentPage],
  ["budgets", BudgetsPage],
  ["nodes", NodesPage],
  ["node", NodePage],
  ["network", NetworkPage],
  ["healthchecks", HealthChecksPage],
  ["healthcheck", HealthCheckPage],
]);

const TABS = [
  ["", "Overview"],
  ["targets", "Targets"],
  ["incidents", "Incidents"],
  ["budgets", "Budgets"],
  ["nodes", "Nodes"],
  ["network", "Network"],
  ["healthchecks", "HealthChecks"],
] as const;

function focusSearch(event: KeyboardEvent): void {
  const search = document.querySelector<HTMLElement>("input[type=search]");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement || !search)
    return;
  event.preventDefault();
  search.focus();
}

function NoSuchPage(): JSX.Element {
  useTitle();
  return <p class="empty">There is no such page.</p>;
}

function NotAllowed(): JSX.Element {
  useTitle();
  return <p class="empty">Your rights in this cluster do not cover this page.</p>;
}

function mayOpen(page: string): boolean {
  const { everything, incidents, healthChecks } = viewer();
  if (page.startsWith("node") || page === "network") return everything;
  if (page.startsWith("incident")) return incidents;
  return !page.startsWith("healthcheck") || healthChecks;
}

function App(): JSX.Element {
  const route = useRoute();
  const { page, params } = route;
  const Page = mayOpen(page) ? (PAGES.get(page) ?? NoSuchPage) : NotAllowed;
  const { context, namespace } = viewer();
  const tab = TABS.find(([name]) => name === page || name === `${page}s`);
  const subject = JSON.stringify([page, params.id, params.name, params.name && params.namespace]);
  usePlace(hrefOf(page, params), subject);
  return (
    <>
      <header>
        <a class="brand" href={hrefOf("")}>
          <img src="page.svg" alt="" width="22" height="22" />
          Picket
        </a>
        <nav>
          {TABS.filter(([name]) => mayOpen(name)).map(([name, title]) => (
            <a key={name} href={hrefOf(name)} aria-current={tab?.[0] === name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        {context && <span class="muted viewer">{[context, namespace].filter(Boolean).join(" · ")}</span>}
      </header>
      <main tabIndex={-1}>
        <Page key={subject} {...route} />
      </main>
    </>
  );
}

history.scrollRestoration = "manual";
addEventListener("click", rememberPlace);
addEventListener("keydown", focusSearch);
render(<App />, document.body);
