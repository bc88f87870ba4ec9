import type { ApiGroup } from "./api-group.ts";

function versionsOf({ name, versions }: ApiGroup): object {
  const listed = versions.map((version) => ({ groupVersion: `${name}/${version}`, version }));
  return { name, versions: listed, preferredVersion: listed[0] };
}

export function describeGroups(groups: readonly ApiGroup[]): object {
  return { kind: "APIGroupList", apiVersion: "v1", groups: groups.map(versionsOf) };
}

export function describeGroup(group: ApiGroup): object {
  return { kind: "APIGroup", apiVersion: "v1", ...versionsOf(group) };
}

export function describeVersion(group: ApiGroup, version: string): object {
  const resources = group.resources().map(({ name, ...rest }) => ({ name, singularName: "", ...rest }));
  return { kind: "APIResourceList", apiVersion: "v1", groupVersion: `${group.name}/${version}`, resources };
}
