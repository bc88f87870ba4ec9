import type { GeneratedFiles } from "../files.ts";
import { failureReasonsPage } from "./failure-reasons.ts";
import { flagsPage } from "./flags.ts";
import { kindsPage } from "./kinds.ts";
import { limitsPage } from "./limits.ts";
import { metricsPage } from "./metrics.ts";
import { openApiText } from "./openapi.ts";
import { subjectsPage } from "./subjects.ts";

/** The pages of the manual that are made from the code. */
export async function referenceFiles(): Promise<GeneratedFiles> {
  return {
    "docs/reference/failure-reasons.md": failureReasonsPage(),
    "docs/reference/flags.md": await flagsPage(),
    "docs/reference/kinds.md": kindsPage(),
    "docs/reference/limits.md": limitsPage(),
    "docs/reference/metrics.md": metricsPage(),
    "docs/reference/openapi.json": openApiText(),
    "docs/reference/subjects.md": subjectsPage(),
  };
}
