import { picket } from "@picket/proto/stats";
import type { Inventory, Machine, SweepUnit } from "@picket/proto/sweep";

// A container's path repeats its pod's path and its own id. No real path holds these marks, which stand for those.
const FIRST_PATH = "\0f";
const CONTAINER_ID = "\0i";

/** A unit, and where to find its readings in a sweep. */
export interface IndexedUnit {
  /** Identifies the unit from sweep to sweep. For a pod it is the UID. */
  readonly key: string;
  readonly unit: SweepUnit;
  /** The position of its first cgroup among the sweep's readings. */
  readonly first: number;
}

/**
 * An inventory, shared by the sweeps that have the same one. Each unit is decoded when it is asked for, since as objects
 * they would be the largest part of a large cluster's heap.
 */
export class InventoryIndex {
  readonly hash: string;
  readonly machine: Machine;
  readonly #positions = new Map<string, number>();
  /** These two have an entry for each unit, and one for the end. */
  readonly #offsets = [0];
  readonly #firsts = [0];
  readonly #bytes: Buffer;

  constructor(hash: string, { units, cpuCores, memoryBytes }: Inventory) {
    this.hash = hash;
    this.machine = { cpuCores, memoryBytes };
    const encoded = units.map(encodeUnit);
    // A Buffer from Node's pool would keep the whole pool alive.
    this.#bytes = Buffer.allocUnsafeSlow(encoded.reduce((sum, { length }) => sum + length, 0));
    for (const [position, { uid, cgroups }] of units.entries()) {
      const bytes = encoded[position] as Uint8Array;
      const offset = this.#offsets[position] as number;
      this.#bytes.set(bytes, offset);
      this.#positions.set(uid || (cgroups[0]?.path ?? ""), position);
      this.#offsets.push(offset + bytes.length);
      this.#firsts.push((this.#firsts[position] as number) + cgroups.length);
    }
  }

  unit(key: string): IndexedUnit | undefined {
    const position = this.#positions.get(key);
    return position === undefined ? undefined : this.#unitAt(key, position);
  }

  units(): IndexedUnit[] {
    return [...this.#positions].map(([key, position]) => this.#unitAt(key, position));
  }

  /** The first unit that has one of these containers. */
  unitWith(containerIds: readonly string[]): IndexedUnit | undefined {
    const present = containerIds.filter((id) => id !== "" && this.#bytes.includes(id));
    if (present.length === 0) return undefined;
    return this.units().find(({ unit }) => unit.cgroups.some(({ containerId }) => present.includes(containerId)));
  }

  #unitAt(key: string, position: number): IndexedUnit {
    const unit = decodeUnit(this.#bytes.subarray(this.#offsets[position], this.#offsets[position + 1]));
    return { key, unit, first: this.#firsts[position] as number };
  }
}

function encodeUnit(unit: SweepUnit): Uint8Array {
  const firstPath = unit.cgroups[0]?.path ?? "";
  const cgroups = unit.cgroups.map((cgroup, index) => {
    const { path, containerId } = cgroup;
    const isBelow = index > 0 && path.startsWith(firstPath);
    const rest = isBelow ? path.slice(firstPath.length) : path;
    return {
      ...cgroup,
      path: (isBelow ? FIRST_PATH : "") + (containerId ? rest.replace(containerId, CONTAINER_ID) : rest),
    };
  });
  return picket.v1.Unit.encode({ ...unit, cgroups }).finish();
}

function decodeUnit(bytes: Uint8Array): SweepUnit {
  const unit = picket.v1.Unit.decode(bytes);
  for (const cgroup of unit.cgroups) {
    const { path, containerId } = cgroup;
    const start = path.startsWith(FIRST_PATH) ? FIRST_PATH.length : 0;
    const idAt = path.indexOf(CONTAINER_ID);
    const rest =
      idAt < 0 ? path.slice(start) : path.slice(start, idAt) + containerId + path.slice(idAt + CONTAINER_ID.length);
    cgroup.path = start > 0 ? (unit.cgroups[0]?.path ?? "") + rest : rest;
  }
  return unit;
}
