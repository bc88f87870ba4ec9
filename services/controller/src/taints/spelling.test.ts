import { expect, test } from "vitest";
import { makeNode, makePolicy } from "../testing/nodes.ts";
import { miscasedRules } from "./spelling.ts";

test("only a rule that misses by letter case gets a warning", () => {
  const { rules } = makePolicy([{ type: "KubeProxyProblem" }, { type: "PIDProblem" }, { type: "FDProblem" }]);
  const nodes = [makeNode("a"), makeNode("b", { conditions: { KUBEPROXYProblem: "False", PIDProblem: "False" } })];
  expect(miscasedRules(rules, nodes)).toEqual([expect.stringMatching(/KubeProxyProblem.*mean KUBEPROXYProblem\?/)]);
});
