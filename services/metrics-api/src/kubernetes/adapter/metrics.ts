import type { CustomMetric, ExternalMetric, SeriesValue } from "../catalog.ts";
import { findKind, type Kind, type ListNames, qualifiedName } from "../kinds.ts";
import { unavailable } from "../status.ts";
import type { Rule } from "./config.ts";
import { buildQuery, isPlainValue, type Matcher, matchersOf } from "./query.ts";

export interface Backends {
  query(query: string, signal: AbortSignal): Promise<SeriesValue[]>;
  readonly listNames: ListNames;
}

/** Label names by series name. */
export type Listing = ReadonlyMap<string, ReadonlySet<string>>;

interface Naming {
  readonly label: string;
  readonly kind: Kind;
}

/** One series name under one rule. */
interface Offer {
  readonly name: string;
  readonly labels: ReadonlySet<string>;
  /** The label to query by for objects of a kind. */
  labelFor(kind: string): string | undefined;
  ask(matchers: readonly Matcher[], groupBy: readonly string[], signal: AbortSignal): Promise<SeriesValue[]>;
}

/** The metrics that a rule makes of the series that its `seriesQuery` found. */
export function metricsOf(
  rule: Rule,
  listing: Listing,
  kinds: readonly Kind[],
  backends: Backends,
): { custom: CustomMetric[]; external: ExternalMetric[] } {
  const { overrides, templated } = namingsOf(rule, kinds);
  const offers = [...listing].flatMap(([series, labels]): Offer | [] => {
    const name = rule.metricNameOf(series);
    if (name === undefined) return [];
    return {
      name,
      labels,
      labelFor(wanted) {
        const fits = ({ kind }: Naming): boolean => qualifiedName(kind) === wanted;
        const given = overrides.filter(fits);
        return (given.find(({ label }) => labels.has(label)) ?? given[0] ?? templated.find(fits))?.label;
      },
      async ask(matchers, groupBy, signal) {
        const run = async (): Promise<SeriesValue[]> =>
          backends.query(buildQuery(rule.metricsQuery, series, matchers, groupBy), signal);
        // Prometheus's own message may quote series of other namespaces.
        return run().catch(unavailable(`the query of ${rule.id} failed`));
      },
    };
  });
  if (rule.external) return { custom: [], external: offers.map((offer) => externalMetric(offer, rule.namespaced)) };

  const custom = offers.flatMap((offer) => {
    const described = [...overrides, ...templated].filter(({ label }) => offer.labels.has(label));
    return [...new Set(described.map(({ kind }) => kind))].map((kind) => customMetric(offer, kind, backends.listNames));
  });
  return { custom, external: [] };
}

/** Which label stands for which kind. A label has one meaning, and the first kind to claim it keeps it. */
function namingsOf(rule: Rule, kinds: readonly Kind[]): { overrides: Naming[]; templated: Naming[] } {
  const overrides = rule.overrides.flatMap(({ label, resource }) => {
    const kind = findKind(kinds, resource);
    return kind ? { label, kind } : [];
  });
  const taken = new Set(rule.overrides.map(({ label }) => label));
  const templated = kinds.flatMap((kind) => {
    const label = rule.labelTemplate?.({ Group: kind.group.replace(/[-.]/g, "_"), Resource: kind.singular });
    if (!label || taken.has(label)) return [];
    taken.add(label);
    return { label, kind };
  });
  return { overrides, templated };
}

/** A rule that names no label for the namespace must still not show one namespace's series to another. */
function inNamespace(offer: Offer, namespace: string): Matcher {
  return { label: offer.labelFor("namespaces") ?? "namespace", values: [namespace] };
}

function customMetric(offer: Offer, kind: Kind, listNames: ListNames): CustomMetric {
  return {
    name: offer.name,
    kind,
    async read({ namespace, name, objects, series, signal }) {
      const matchers = matchersOf(series);
      if (!isPlainValue(namespace ?? "")) return [];
      const selected = name === undefined ? await listNames(kind, namespace, objects.text, signal) : [name];
      const names = selected.filter(isPlainValue);
      if (names.length === 0) return [];
      const label = offer.labelFor(qualifiedName(kind)) as string;
      if (namespace !== undefined) matchers.push(inNamespace(offer, namespace));
      const rows = await offer.ask([...matchers, { label, values: names }], [label], signal);
      const byName = new Map(rows.map((row) => [row.labels[label], row]));
      return names.flatMap((name) => {
        const row = byName.get(name);
        return row ? { name, value: row.value, timestampMs: row.timestampMs } : [];
      });
    },
  };
}

function externalMetric(offer: Offer, namespaced: boolean): ExternalMetric {
  return {
    name: offer.name,
    read(namespace, series, signal) {
      if (namespaced && !isPlainValue(namespace)) return [];
      return offer.ask([...matchersOf(series), ...(namespaced ? [inNamespace(offer, namespace)] : [])], [], signal);
    },
  };
}
