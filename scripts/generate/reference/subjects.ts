import { catalogOf } from "../../../packages/bus/src/catalog.ts";
import { type BusRole, type NatsPermissions, permissionsOf, ROLES } from "../../../packages/bus/src/grants.ts";
import { BusNames } from "../../../packages/bus/src/names.ts";
import { code, table } from "./markdown.ts";

export function subjectsPage(): string {
  const names = new BusNames("CLUSTER");
  const rolesThat = (may: (permissions: NatsPermissions, role: BusRole) => boolean): string =>
    ROLES.filter((role) => may(permissionsOf(role, "CLUSTER"), role)).join(", ") || "none";
  // On some channels a role may publish only under its own name.
  const writersOf = (subjects: string): string =>
    rolesThat(({ publish }, role) => publish.includes(subjects) || publish.includes(subjects.replace("*", role)));

  const stored = Object.values(catalogOf(names)).map(({ subjects, stream }) => {
    const reading = new RegExp(`(NEXT|GET)\\.${stream}\\b`);
    const readers = rolesThat(({ publish }) => publish.some((subject) => reading.test(subject)));
    return [code(subjects), code(stream), writersOf(subjects), readers];
  });
  const unstored = (["mesh-conditions", "mesh-plans", "mesh-reports", "stats", "trials", "troubles"] as const).map(
    (channel) => {
      const subjects = names.subjects(channel);
      return [code(subjects), "none", writersOf(subjects), rolesThat(({ subscribe }) => subscribe.includes(subjects))];
    },
  );
  return `# Subjects

These are the subjects and streams of the bus. [\`proto/\`](../../proto/picket/v1) defines the messages, and
[Limits](limits.md#streams) says how much each stream keeps. The writers and readers are the services that a closed bus permits
within one cluster. A hub's operator also writes the \`offers\` of its edges.

${table(["Subjects", "Stream", "Writers", "Readers"], [...stored, ...unstored].sort())}`;
}
