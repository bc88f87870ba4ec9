import type { ModuleGrants } from "@picket/bus/module-grants";
import { InvalidArgumentError, Option } from "commander";

const NAMESPACE = /^(?:\*|[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?)$/;

export function moduleGrantFlag(): Option {
  const description =
    "let these namespaces use a central module that holds a credential; * means every namespace; repeatable";
  return new Option("--module-grant <module=namespaces>", description).argParser(addGrants).default(new Map(), "none");
}

/** One value may hold several grants, as in `api=shop,web,db=shop`, because a variable cannot be repeated. */
function addGrants(text: string, earlier: ModuleGrants): ModuleGrants {
  const grants = new Map(earlier);
  let module = "";
  for (const item of text.split(",")) {
    const equals = item.lastIndexOf("=");
    if (equals !== -1) module = item.slice(0, equals).trim();
    const namespace = item.slice(equals + 1).trim();
    if (module === "" || !NAMESPACE.test(namespace)) {
      throw new InvalidArgumentError(
        "Use MODULE=NAMESPACE[,NAMESPACE], such as api_token=shop,web, or MODULE=* for all.",
      );
    }
    grants.set(module, [...(grants.get(module) ?? []), namespace]);
  }
  return grants;
}
