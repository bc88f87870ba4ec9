import type { Certificate } from "./certificate.ts";

/** 2.5.29.32.0 */
const ANY_POLICY = "551d2000";

/**
 * RFC 5280, section 6.1, for a client that asks for no policy of its own. Such a client needs only the lowest level
 * of the policy tree. `path` runs from the leaf to the trusted certificate, whose own policies do not count.
 */
export function satisfiesPolicies(path: readonly Certificate[]): boolean {
  const issued = path.slice(0, -1).reverse();
  // How many more certificates may pass before each rule applies.
  let untilExplicit = Number.POSITIVE_INFINITY;
  let untilNoMapping = Number.POSITIVE_INFINITY;
  let untilNoAny = Number.POSITIVE_INFINITY;
  let expected = new Set([ANY_POLICY]);

  for (const certificate of issued) {
    const { policies = [], policyMappings = [] } = certificate;
    const isLeaf = certificate === path[0];
    const selfIssued = certificate.subject.id === certificate.issuer.id;
    const valid = new Set(policies.filter((id) => id !== ANY_POLICY && (expected.has(id) || expected.has(ANY_POLICY))));
    if (policies.includes(ANY_POLICY) && (untilNoAny > 0 || (selfIssued && !isLeaf))) {
      for (const id of expected) valid.add(id);
    }
    if (isLeaf) return valid.size > 0 || (untilExplicit > 1 && certificate.requireExplicitPolicy !== 0);

    expected = new Set(valid);
    for (const { from } of policyMappings) expected.delete(from);
    for (const { from, to } of untilNoMapping > 0 ? policyMappings : []) {
      if (valid.size > 0 && (from === ANY_POLICY || to === ANY_POLICY)) return false;
      if (valid.has(from) || valid.has(ANY_POLICY)) expected.add(to);
    }

    const step = selfIssued ? 0 : 1;
    untilExplicit = Math.min(untilExplicit - step, certificate.requireExplicitPolicy ?? untilExplicit);
    untilNoMapping = Math.min(untilNoMapping - step, certificate.inhibitPolicyMapping ?? untilNoMapping);
    untilNoAny = Math.min(untilNoAny - step, certificate.inhibitAnyPolicy ?? untilNoAny);
  }
  return true;
}
