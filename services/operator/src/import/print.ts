import { Document, Scalar, visit } from "yaml";

const MAX_NAME_LENGTH = 63;
const SUFFIX_LENGTH = 6;
/** Text that no reader of YAML takes for anything else, unless it is a word such as `yes`, which the library knows. */
const PLAIN = /^[A-Za-z_/][\w./:-]*$/;
/** YAML 1.1 takes some of these for line breaks, and refuses the others. */
const UNPRINTABLE = /[^\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/g;

/** Gives out names that Kubernetes takes, each of them once in a namespace. */
export class ProbeNames {
  readonly #taken = new Set<string>();
  readonly #counts = new Map<string, number>();

  take(wanted: string, namespace: string = "default"): string {
    const words = wanted.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    const stem = words.slice(0, MAX_NAME_LENGTH - SUFFIX_LENGTH).replace(/^-|-$/g, "") || "probe";
    const key = `${namespace}/${stem}`;
    for (let count = (this.#counts.get(key) ?? 0) + 1; ; count++) {
      const suffix = count === 1 ? "" : `-${count}`;
      if (this.#taken.has(key + suffix)) continue;
      this.#taken.add(key + suffix);
      this.#counts.set(key, count);
      return stem + suffix;
    }
  }
}

/** One YAML document, with a comment of one line above it. */
export function printObject(object: object, comment: string): string {
  // Kubernetes reads YAML 1.1, in which more words than true and false need quotes.
  const document = new Document(object, { version: "1.1", aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && !PLAIN.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const body = document.toString({ lineWidth: 0, directives: false, doubleQuotedAsJSON: true });
  const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `---\n# ${comment.replaceAll("\n", " ")}\n${body}`.replace(UNPRINTABLE, asEscape);
}
