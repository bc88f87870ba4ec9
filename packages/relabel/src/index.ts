export { Budget, RelabelError } from "./budget.ts";
export { compileRules, type Relabel } from "./relabel.ts";
export {
  ACTIONS,
  type Action,
  completeRule,
  labelNameFault,
  type Rule,
  type RuleFault,
  ruleFaults,
  weighRules,
} from "./rule.ts";
export { relabelSeries, seriesNameFault } from "./series.ts";
