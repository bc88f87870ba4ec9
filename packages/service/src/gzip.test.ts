import { Readable } from "node:stream";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gzipPieces, PackedText } from "./gzip.ts";

const pack = (pieces) => Readable.from(gzipPieces(Readable.from(pieces))).toArray();

test("any pieces unpack to their text, with the right checksum and length", async () => {
  const kept = ["", "é 1\n", 'up{job="a"} 1\n'.repeat(10_000)].map((text) => new PackedText(text));
  const piece = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom(...kept, "€".repeat(200_000)));
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      expect(gunzipSync(Buffer.concat(await pack(pieces))).toString()).toBe(pieces.join(""));
    }),
    { seed: 3, numRuns: 50 },
  );
});

test("a packed text is not deflated again, and takes no more memory than it needs", async () => {
  const kept = new PackedText("up 1\n");
  const [, first] = await pack([kept]);
  const [, second] = await pack([kept]);
  expect(second).toBe(first);
  expect(first.buffer.byteLength).toBe(first.length);
  expect(`${kept}`).toBe("up 1\n");
});
