import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { pbjs } from "protobufjs-cli";
import { filesIn, type GeneratedFiles, ROOT } from "./files.ts";

const UNUSED_PARTS = ["create", "verify", "convert", "delimited", "typeurl", "service"].map((part) => `--no-${part}`);
const MODULE = ["--target", "static-module", "--wrap", "esm", "--dependency", "../runtime.ts"];
const FORM = [...MODULE, "--null-semantics", "--dts", ...UNUSED_PARTS];

/** Each NAME.proto under proto gives proto/generated/NAME.js and NAME.d.ts. */
export async function protobufFiles(): Promise<GeneratedFiles> {
  const scratch = mkdtempSync(join(tmpdir(), "picket-proto-"));
  try {
    for (const file of filesIn("proto", /\.proto$/)) {
      const name = basename(file, ".proto");
      const output = ["--root", `picket_${name}`, "--out", join(scratch, `${name}.js`)];
      await promisify(pbjs.main)([...FORM, ...output, "--path", join(ROOT, "proto"), join(ROOT, file)]);
    }
    return Object.fromEntries(
      readdirSync(scratch).map((file) => [`proto/generated/${file}`, readFileSync(join(scratch, file), "utf8")]),
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
