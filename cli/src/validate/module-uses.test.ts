import { expect, test } from "vitest";
import { ModuleUses } from "./module-uses.ts";

test("without a modules file, a module that is not built in is named once as unchecked", () => {
  const modules = new ModuleUses();
  modules.defined.push({ namespace: "shop", name: "own" });
  modules.used.push(...["http_2xx", "http_2xxx", "http_2xxx", "own"].map((module) => ({ namespace: "shop", module })));
  expect(modules.uncheckedLines()).toEqual([expect.stringContaining('"http_2xxx" is not built in')]);
  modules.defined.push({ name: "central" });
  expect(modules.uncheckedLines()).toEqual([]);
});
