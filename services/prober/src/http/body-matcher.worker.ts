import { LRUCache } from "lru-cache";
import { serveCalls } from "../probe/helper-thread.ts";
import type { MatchReply, MatchRequest } from "./body-matcher.ts";
import { freePages } from "./body-memory.ts";
import { type CompiledBodyRules, compileBodyRules } from "./body-rules.ts";

const compiledRules = new LRUCache<string, CompiledBodyRules>({ max: 256 });

serveCalls(async ({ rules, body }: MatchRequest): Promise<MatchReply> => {
  const id = JSON.stringify(rules);
  const match = compiledRules.get(id) ?? (await compileBodyRules(rules));
  compiledRules.set(id, match);
  const startMs = performance.now();
  const findings = match(body);
  freePages(body.buffer);
  return { findings, durationMs: performance.now() - startMs };
});
