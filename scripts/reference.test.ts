import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { readText, sourceFiles } from "./generate/files.ts";
import { formatSize, formatSpan, numberIn } from "./generate/reference/constants.ts";

const description = () => JSON.parse(readText("docs/reference/openapi.json"));

test("openapi.json is valid OpenAPI, and each reference in it leads somewhere", async () => {
  expect(await new Validator().validate(description())).toEqual({ valid: true });
  const broken = description();
  delete broken.components.schemas.TargetJson;
  expect(await new Validator().validate(broken)).toMatchObject({ valid: false });
});

test("openapi.json and api.md have every route that metrics-api adds, and no other", () => {
  const ADDS_A_ROUTE = /(?:addJsonRoute\(service, "|^ {2}add(?:List)?\("|router\.add\(\s*"\/api\/v1\/)([\w.-]+)"/gm;
  const added = sourceFiles()
    .filter((file) => file.startsWith("services/metrics-api/src/"))
    .flatMap((file) => [...readText(file).matchAll(ADDS_A_ROUTE)].map(([, route]) => route))
    .sort();
  const described = Object.keys(description().paths).flatMap((path) => /^\/api\/v1\/(.*)/.exec(path)?.[1] ?? []);
  expect(described.sort()).toEqual(added);
  const routesTable = /^## Routes$(.*?)^## /ms.exec(readText("docs/api.md"))[1];
  expect([...routesTable.matchAll(/^\| `(.*?)` \|/gm)].map(([, route]) => route).sort()).toEqual(added);
});

test("a limit is read from its constant, through the constants that it uses", async () => {
  const { RESULTS_KEPT_MS } = await import("../packages/bus/src/catalog.ts");
  expect(numberIn("packages/bus/src/catalog.ts", "RESULTS_KEPT_MS")).toBe(RESULTS_KEPT_MS);
  expect(() => numberIn("packages/bus/src/catalog.ts", "NO_SUCH_LIMIT")).toThrow("has no constant NO_SUCH_LIMIT");
  expect([210_000, 86_400_000, 100].map(formatSpan)).toEqual(["210 seconds", "1 day", "100 milliseconds"]);
  expect([2 ** 21, 1536 * 1024, 1500].map(formatSize)).toEqual(["2 MiB", "1536 KiB", "1,500 bytes"]);
});
