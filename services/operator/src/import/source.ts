import type { FoundTargets } from "../discovery.ts";
import type { ParsedProbe } from "../parse/probe.ts";
import type { IngressDiscovery } from "./ingress-probe.ts";

/** One thing that `picket import` makes Probes of. */
export interface ImportSource {
  readonly parsed: ParsedProbe;
  /** What it is to the user, such as `the job "web"`. */
  readonly title: string;
  /** What the Probes' names are made of. */
  readonly name: string;
  /** The Probes' namespace. Without one, kubectl decides. */
  readonly namespace: string | undefined;
  readonly found?: FoundTargets;
  readonly ingresses?: readonly IngressDiscovery[];
}
