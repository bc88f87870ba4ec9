import { expect, test } from "vitest";
import { isSealingKey, SealingKey, sealingSeedOf, sealModule } from "./sealing.ts";

const keyOf = async (secrets) => new SealingKey(await sealingSeedOf({ secrets: async () => secrets }));
const content = { spec: { prober: "http" }, secrets: { "api/token": Buffer.from([0, 255, 1]) } };

test("a module opens only with a key that it was sealed to, and only as it was sealed", async () => {
  const [first, second, stranger] = await Promise.all([
    keyOf({ key: "a" }),
    keyOf({ creds: "b" }),
    keyOf({ key: "c" }),
  ]);
  const sealed = sealModule(content, [first.publicKey, second.publicKey]);
  expect([first.open(sealed), second.open(sealed), stranger.open(sealed)]).toEqual([content, content, undefined]);
  expect(stranger.open({ ...sealed, keys: { [stranger.publicKey]: sealed.keys[first.publicKey] } })).toBeUndefined();
  sealed.content[sealed.content.length - 1] ^= 1;
  expect(first.open(sealed)).toBeUndefined();
});

test("probers with the same private key share a sealing key, and a token, which NATS knows, makes none", async () => {
  const publicKeyOf = async (secrets) => (await keyOf(secrets)).publicKey;
  expect(await publicKeyOf({ key: "a" })).toBe(await publicKeyOf({ key: "a" }));
  expect(await publicKeyOf({ token: "a" })).not.toBe(await publicKeyOf({ token: "a" }));
  expect([await publicKeyOf({}), "", "XABC"].map(isSealingKey)).toEqual([true, false, false]);
});
