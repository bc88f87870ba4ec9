import { catalogOf } from "../../../packages/bus/src/catalog.ts";
import { BusNames } from "../../../packages/bus/src/names.ts";
import { formatCount, formatSize, formatSpan } from "./constants.ts";
import { limitSections } from "./limit-sections.ts";
import { blocks, code, linkTo, table } from "./markdown.ts";

export function limitsPage(): string {
  const sections = limitSections();
  return blocks(
    "# Limits",
    "Each figure here is read from the code. A limit is fixed, unless its section or its row says how to change it.\n" +
      "[Performance](../performance.md) says how much CPU and memory Picket needs.",
    [...sections.map(({ title }) => title), "Streams"].map((title) => `- ${linkTo(title)}`).join("\n"),
    ...sections.map(({ title, intro = "", rows }) => {
      const hasOutcomes = rows.some((row) => row.length > 2);
      const heading = hasOutcomes ? ["What", "Limit", "Past the limit"] : ["What", "Limit"];
      return blocks(`## ${title}`, intro, table(heading, rows));
    }),
    "## Streams",
    "These are the sizes with which Picket creates its streams and buckets in NATS. A size that you change there stays.",
    streamsTable(),
  );
}

function streamsTable(): string {
  const rows = Object.values(catalogOf(new BusNames("CLUSTER"))).map(({ stream, limits, isOnDisk }) => [
    code(stream),
    `${formatSize(limits.max_bytes)}${isOnDisk ? "" : ", in memory"}`,
    limits.max_age > 0 ? formatSpan(limits.max_age / 1e6) : "Until it is deleted",
    limits.max_msgs_per_subject > 0 ? formatCount(limits.max_msgs_per_subject) : "Any number",
  ]);
  return table(["Stream", "Size", "A message is kept for", "Messages for each subject"], rows.sort());
}
