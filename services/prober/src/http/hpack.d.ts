/** The part of the library that is in use. It has no types of its own. */
declare module "hpack.js" {
  export interface Decompressor {
    write(block: Buffer): void;
    /** Decodes all that has been written. Throws if it is malformed. */
    execute(): void;
    /** Names and values have one character for each byte. */
    read(): { name: string; value: string } | null;
  }

  const hpack: { decompressor: { create(options: { table: { maxSize: number } }): Decompressor } };
  export default hpack;
}
