import { type BudgetJson, describeBudgetLeft, formatTimeSpent } from "@picket/api";
import type { JSX } from "preact";
import { Badge, type Tone } from "./layout.tsx";

const LOW_SHARE = 0.25;

function toneOfBudget({ remaining }: BudgetJson): Tone {
  if (remaining <= 0) return "bad";
  return remaining < LOW_SHARE ? "warn" : "good";
}

export function BudgetLeft({ budget }: { budget: BudgetJson }): JSX.Element {
  const { burn } = budget;
  return (
    <>
      <Badge text={describeBudgetLeft(budget)} tone={toneOfBudget(budget)} />{" "}
      {burn === "fast" && <Badge text="burning fast" tone="bad" />}
      {burn === "slow" && <Badge text="burning slowly" tone="warn" />}
    </>
  );
}

export function describeSpending({ spentSeconds, allowedSeconds }: BudgetJson): string {
  return `${formatTimeSpent(spentSeconds)} of ${formatTimeSpent(allowedSeconds)}`;
}
