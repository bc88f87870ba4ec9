import { stat } from "node:fs/promises";
import { readText } from "@picket/documents";

/** Reads files that are looked at twice. A pipe can be read only once, so its text is kept. */
export class FileTexts {
  readonly #ofPipes = new Map<string, Promise<string>>();

  /** The texts that pass the test. A file that cannot be read is left out, and `read` says why. */
  async readAll(files: readonly string[], isWanted: (text: string) => boolean): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const file of files) {
      const stats = await stat(file).catch(() => undefined);
      if (!stats?.isFile()) this.#ofPipes.set(file, readText(file));
      const text = await this.read(file).catch(() => "");
      if (isWanted(text)) texts.set(file, text);
    }
    return texts;
  }

  /** Throws DocumentError. */
  read(file: string): Promise<string> {
    return this.#ofPipes.get(file) ?? readText(file);
  }
}
