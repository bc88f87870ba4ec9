import { DEFAULT_ROUTE, hasIpv4DefaultInAnyTable, readRoutes } from "../../host/routes.ts";
import { Baseline, LEARN_AFTER } from "../baseline.ts";
import { nodeCheck } from "../node-check.ts";
import { absent, HEALTHY, problem } from "../observation.ts";

/** Many sound nodes have no default route, so only the loss of one is a problem, unless one is `required`. */
export const defaultRouteProblem = nodeCheck({
  name: "DefaultRouteProblem",
  healthy: { reason: "DefaultRouteIsNotLost", message: "the node has a default route" },
  settings: {
    learnAfterMs: LEARN_AFTER,
    required: { default: false, schema: (types) => types.flag },
  },
  poll: {
    reasons: ["DefaultRouteIsMissing"],
    createLook(host, settings, _all, sightings) {
      const baseline = new Baseline(sightings, settings);
      return () => {
        const hasDefault = readRoutes(host).some(({ destination }) => destination === DEFAULT_ROUTE);
        baseline.observe(new Set(hasDefault ? [DEFAULT_ROUTE] : []));
        if (hasDefault) return HEALTHY;
        if (!settings.required && baseline.learned().length === 0) return absent("default route to watch");
        if (hasIpv4DefaultInAnyTable(host)) return HEALTHY;
        const why = settings.required ? "one is required" : "the node had one earlier in this boot";
        return problem("DefaultRouteIsMissing", `no table has a default route for IPv4 or IPv6, and ${why}`);
      };
    },
  },
});
