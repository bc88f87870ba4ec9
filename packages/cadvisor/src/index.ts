export { type KnownContainer, type Member, membersOf } from "./members.ts";
export { formatCadvisor, type NodeReport, type UnitReport } from "./text.ts";
