/** The part of the library that is in use. It has no types of its own. */
declare module "hpack.js" {
  export interface Decompressor {
    write(block: Buffer): void;
    /** Decodes all that has been written. Throws if it is malformed. */
    execute(): void;
    /** Called with each field, whose name and value have one character for each byte. */
    push(field: { name: string; value: string }): void;
  }

  const hpack: { decompressor: { create(options: { table: { maxSize: number } }): Decompressor } };
  export default hpack;
}
