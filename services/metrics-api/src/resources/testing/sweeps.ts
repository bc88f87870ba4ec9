import { decodeSweep, encodeSweep } from "@picket/bus/stats";

export const MI = 2 ** 20;

const bus = { decode: (_channel, read) => read() };

/** A cgroup that has used `cpu` seconds. The other fields are those of a Cgroup, or in `reading` those of a Reading. */
export function cgroup(path, cpu, { memory = 8 * MI, limit = {}, reading = {}, ...identity } = {}) {
  const whole = { cpu: { usageSeconds: cpu, ...limit }, memory: { workingSetBytes: memory }, ...reading };
  return { path, startedAtMs: 0, ...identity, reading: whole };
}

export const container = (name, cpu, { id = name, ...more } = {}) =>
  cgroup(`/pod/${id}`, cpu, { containerId: id, container: name, ...more });

export const node = (cpu, more) => ({ kind: "node", cgroups: [cgroup("/", cpu, more)] });

export const pod = (name, cgroups, more) => ({
  kind: "pod",
  uid: `uid-${name}`,
  namespace: "shop",
  name,
  cgroups,
  ...more,
});

/** As it arrives from an agent that read everything at `atMs` of its monotonic clock. */
export function sweep(atMs, units, { bootId = "boot", intervalMs = 5000, wallMs = atMs } = {}) {
  const stamped = units.map((unit) => ({
    ...unit,
    cgroups: unit.cgroups.map((one) => ({ ...one, reading: { monotonicMs: atMs, ...one.reading } })),
  }));
  const whole = { bootId, intervalMs, cpuCores: 4, memoryBytes: 1024 * MI, units: stamped };
  return decodeSweep(bus, encodeSweep(whole, atMs, wallMs));
}
