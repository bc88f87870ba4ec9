import { AddressGuard, type GuardOptions } from "@picket/addresses/guard";
import { parseCidr } from "@picket/addresses/ip";
import type { Bus, ServerClock } from "@picket/bus";
import { DEFAULT_LOCATION } from "@picket/bus/checks";
import { type ProberStatus, readProbers } from "@picket/bus/probers";

/** The address guard of the recorder's own flags, together with those of the probers beside it. */
export class ProbersGuard {
  readonly #own: GuardOptions;
  #guard: AddressGuard;

  /** Throws UsageError for a flag that is no range. */
  constructor(own: GuardOptions) {
    this.#own = own;
    this.#guard = new AddressGuard(own);
  }

  get current(): AddressGuard {
    return this.#guard;
  }

  run(bus: Bus, clock: ServerClock, signal: AbortSignal): Promise<void> {
    const onChange = (all: readonly ProberStatus[]): void => {
      const probers = all.filter(({ location }) => location === DEFAULT_LOCATION);
      // The ranges stay while no prober runs.
      if (probers.length === 0) return;
      const rangesOf = (flag: keyof GuardOptions): string[] => {
        const theirs = probers.flatMap((prober) => prober[flag]).flatMap((value) => value.split(","));
        return [...new Set([...this.#own[flag], ...theirs.filter((text) => parseCidr(text.trim()))])];
      };
      this.#guard = new AddressGuard({ denyCidr: rangesOf("denyCidr"), allowCidr: rangesOf("allowCidr") });
    };
    return readProbers(bus, clock, onChange, signal);
  }
}
