import type { Agent } from "../agent.ts";

export function addResources(_agent: Agent, _intervalMs: number): void {}
