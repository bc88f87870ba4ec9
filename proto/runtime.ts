// The protobufjs that the generated code runs on.
import protobuf from "protobufjs/minimal.js";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

// protobufjs joins a short text from pieces, and V8 keeps the pieces. A URL of 22 characters would take 280 bytes, not 48.
protobuf.Reader.prototype.stringVerify = function readText(this: protobuf.Reader): string {
  return utf8.decode(this.bytes());
};

export type * from "protobufjs/minimal.js";
export default protobuf;
