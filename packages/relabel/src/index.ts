export { compileRules, type Relabel } from "./relabel.ts";
export { ACTIONS, type Action, completeRule, labelNameFault, type Rule, type RuleFault, ruleFaults } from "./rule.ts";
