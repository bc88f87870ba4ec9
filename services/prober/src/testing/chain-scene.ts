import { caOf, ext, type Issued, leafOf, type Oddities } from "./odd-certificates.ts";

export interface Scene {
  readonly sent: Issued[];
  readonly trusted: Issued[];
  /** svc.test by default. */
  readonly host?: string;
}

/** A name, `ok` or the reason of the failure, and the chain. */
export type ChainCase = [string, string, Scene];

export const UNTRUSTED = "certificate_untrusted";
export const EXPIRED = "certificate_expired";
export const WRONG_NAME = "certificate_wrong_name";
export const UNREADABLE = "tls_handshake";

/** A leaf under a line of CAs, of which the first is the trusted root. A list stands for further extensions. */
export function line(...steps: (Buffer[] | Oddities)[]): Scene {
  const made: Issued[] = [];
  for (const [depth, step] of steps.entries()) {
    const make = depth === steps.length - 1 ? leafOf : caOf;
    made.unshift(Array.isArray(step) ? make(made[0], step) : make(made[0], [], step));
  }
  return { sent: made.slice(0, -1), trusted: made.slice(-1) };
}

export const pinned = (leaf: Issued): Scene => ({ sent: [leaf], trusted: [leaf] });
export const named = (...names: (string | Buffer)[]): Oddities => ({ extensions: [ext.names(...names)] });
export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
