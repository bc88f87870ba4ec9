export { compilePattern, type Match, type Pattern, PatternError } from "./pattern.ts";
export { expandTemplate } from "./template.ts";
