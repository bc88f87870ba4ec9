import { join } from "node:path";
import { ROOT } from "@picket/testkit";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { healthCheckCrd } from "./crd.ts";

test("the shipped manifest is the CRD that the controller installs", async () => {
  const notice = '# Written from services/controller/src/health-checks/crd.ts by "npm test -- health-checks/crd -u".\n';
  const manifest = notice + stringify(healthCheckCrd(), { aliasDuplicateObjects: false, lineWidth: 0, version: "1.1" });
  await expect(manifest).toMatchFileSnapshot(join(ROOT, "deploy/crds/healthchecks.yaml"));
});
