import type { Match } from "./pattern.ts";

const REFERENCE = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu;
const GROUP_NUMBER = /^(?:0|[1-9]\d*)$/;

/** Go's `Regexp.Expand`. The name is as long as it can be, so `$1x` is the group "1x", and empty; `$$` is a dollar. */
export function expandTemplate(template: string, match: Match): string {
  return template.replace(REFERENCE, (_, braced: string | undefined, bare: string | undefined) => {
    const name = braced ?? bare;
    if (name === undefined) return "$";
    if (GROUP_NUMBER.test(name)) return match.groups[Number(name)] ?? "";
    return Object.hasOwn(match.names, name) ? (match.groups[match.names[name] as number] ?? "") : "";
  });
}
