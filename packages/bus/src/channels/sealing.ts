import { hkdfSync, randomBytes } from "node:crypto";
import { createCurve, fromCurveSeed, type KeyPair, Prefix } from "@nats-io/nkeys";
import { Codec } from "@nats-io/nkeys/lib/codec.js";
import type { BusOptions } from "../bus.ts";
import type { SealedModule } from "./team-modules.ts";

// ProbeModules cross the bus in NaCl boxes (X25519, XSalsa20 and Poly1305), which NATS's own library makes.

const SEED_BYTES = 32;

/** What is sealed: a ProbeModule's spec, and the values of its Secrets by `NAME/KEY`. */
export interface ModuleContent {
  readonly spec: unknown;
  readonly secrets: Readonly<Record<string, Buffer>>;
}

/**
 * Makes the seed of a prober's key from the private key of its login, which NATS never sees. Probers that share a login
 * then share the key, and one that restarts needs no operator. A token or a password would not do, since NATS knows
 * those, so without such a login the key lasts as long as the process.
 */
export async function sealingSeedOf({ secrets }: BusOptions): Promise<Uint8Array> {
  const { key, creds } = (await secrets?.()) ?? {};
  const material = key ?? creds ?? randomBytes(SEED_BYTES);
  const seed = new Uint8Array(hkdfSync("sha256", material, "", "picket sealed modules 1", SEED_BYTES));
  return Codec.encodeSeed(Prefix.Curve, seed);
}

/** Seals the content once, with a key of its own, and that key to each recipient. */
export function sealModule(content: ModuleContent, recipients: Iterable<string>): SealedModule {
  const own = createCurve();
  const sender = own.getPublicKey();
  const keys = Array.from(recipients, (recipient) => [recipient, own.seal(own.getSeed(), recipient)]);
  return { sender, content: own.seal(Buffer.from(JSON.stringify(content)), sender), keys: Object.fromEntries(keys) };
}

/** Whether modules can be sealed to this text. */
export function isSealingKey(text: string): boolean {
  try {
    return Codec.decode(Prefix.Curve, Buffer.from(text)).length === SEED_BYTES;
  } catch {
    return false;
  }
}

/** The key with which a prober opens modules. */
export class SealingKey {
  readonly publicKey: string;
  readonly #pair: KeyPair;

  constructor(seed: Uint8Array) {
    this.#pair = fromCurveSeed(seed);
    this.publicKey = this.#pair.getPublicKey();
  }

  /** Gives undefined for a module that was not sealed to this key, or has been altered since. */
  open({ sender, content, keys }: SealedModule): ModuleContent | undefined {
    const sealedSeed = keys[this.publicKey];
    const seed = sealedSeed && this.#pair.open(sealedSeed, sender);
    const json = seed && fromCurveSeed(seed).open(content, sender);
    return json ? JSON.parse(Buffer.from(json).toString(), reviveBytes) : undefined;
  }
}

function reviveBytes(_: string, value: { type?: unknown; data?: unknown } | null): unknown {
  return value?.type === "Buffer" && Array.isArray(value.data) ? Buffer.from(value.data) : value;
}
