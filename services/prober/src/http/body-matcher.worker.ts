import { LRUCache } from "lru-cache";
import { serveJobs } from "../probe/threads.ts";
import { type BodyJudge, type BodyRules, compileBodyRules } from "./body-rules.ts";

const judges = new LRUCache<string, BodyJudge>({ max: 256 });

serveJobs(async ({ rules, body }: { rules: BodyRules; body: Uint8Array }) => {
  const id = JSON.stringify(rules);
  const judge = judges.get(id) ?? (await compileBodyRules(rules));
  judges.set(id, judge);
  return judge(body);
});
