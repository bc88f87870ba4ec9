/** The part of the library that is in use. It has no types of its own. */
declare module "snappyjs" {
  const snappy: {
    /** Snappy's block format. For a Buffer, the result is a view of a larger one; for a plain array it is a copy. */
    compress(bytes: Uint8Array): Uint8Array;
    uncompress(bytes: Uint8Array): Uint8Array;
  };
  export default snappy;
}
