import { toOneLine } from "./text.ts";

const MASK = "xxxxx";
/** A secret is found by this much of its start, since a server may quote only a part of it. */
const ANCHOR_LENGTH = 8;
/** Anything shorter would be found all over the text, so it is masked only as a whole word. */
const MIN_PART_LENGTH = 4;
const WORD_CHARACTER = /[\p{L}\d]/u;

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|private)[_-]?key|credential|signature|session[_-]?id)[\w-]{0,20}`;
const HEADER_NAME = "(?:authorization|cookie)";
/** The quotes may be escaped, as in JSON within JSON, and the value may be the first of a list. */
const SEPARATOR = String.raw`(?:\\?["']|&quot;)? ?(?:=>|[:=]) ?(?:\[ ?)?`;
const QUOTED = String.raw`(?<=")(?:[^"\\]|\\.)*|(?<=')[^']*|(?<=&quot;).*?(?=&quot;|$)`;
const OPENING_QUOTE = String.raw`(?:\\?["']|&quot;)?`;

/** What looks like a credential is the first group of each. */
const CREDENTIALS: readonly RegExp[] = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|$))/dg,
  /\b(eyJ[\w-]{8,}(?:\.[\w-]*){0,4})/dg,
  /\b(?:[Bb]earer|BEARER|Basic) (?![a-z]{1,15}(?!\.?[\w~+/-]))([\w.~+/-]{6,}=*)/dg,
  /:\\?\/\\?\/[^\s/:@]*:([^\s/]+(?=@)|(?!\d+$)[^\s/"<]+$)/dg,
  /\b((?:AKIA|ASIA)[A-Z\d]{12,}|(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk_live_)[\w-]{8,})/dg,
  new RegExp(String.raw`${SECRET_NAME}${SEPARATOR}${OPENING_QUOTE}(${QUOTED}|[^\s&<"]+)`, "dgi"),
  new RegExp(
    String.raw`${HEADER_NAME}${SEPARATOR}${OPENING_QUOTE}(${QUOTED}|(?:[a-z]+ )?(?:[^\s<"]+; )*[^\s<"]+)`,
    "dgi",
  ),
  new RegExp(String.raw`<[\w:-]{0,20}${SECRET_NAME}>([^<]+)`, "dgi"),
];

/** One character as URLs, JSON or HTML escape it, or else as it is. */
const CHARACTER = /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f])+|\\u[\da-f]{4}|\\.|&#?\w{2,6};|./gis;
const ENTITIES: ReadonlyMap<string, string> = new Map(
  Object.entries({ "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" }),
);

type Span = readonly [start: number, end: number];

/**
 * Replaces each of `secrets` in one line of text, however it is encoded, and whatever looks like a credential. All are
 * looked for in the original text, so that masking one cannot hide another from the search.
 */
export function maskSecrets(text: string, secrets: Iterable<string>): string {
  return mask(text, secrets, CREDENTIALS);
}

/** For Picket's own sentences, in which "token: " and the like are followed by no credential. */
export function maskKnownSecrets(text: string, secrets: Iterable<string>): string {
  return mask(text, secrets, []);
}

function mask(text: string, secrets: Iterable<string>, patterns: readonly RegExp[]): string {
  const hidden = new Uint8Array(text.length);
  const { plain, offsets } = unescapeText(text);
  for (const form of new Set([...secrets].flatMap(formsOf))) {
    for (const [start, end] of findSecret(text, form)) hidden.fill(1, start, end);
    if (plain === text) continue;
    for (const [start, end] of findSecret(plain, form)) hidden.fill(1, offsets[start], offsets[end]);
  }
  for (const pattern of patterns) {
    for (const match of text.matchAll(pattern)) hidden.fill(1, ...(match.indices?.[1] ?? [0, 0]));
  }
  let masked = "";
  for (let at = 0; at < text.length; at++) {
    if (!hidden[at]) masked += text[at];
    else if (!hidden[at - 1]) masked += MASK;
  }
  return masked;
}

function formsOf(secret: string): string[] {
  const line = toOneLine(secret);
  const bytes = Buffer.from(secret);
  const base64 = [bytes.toString("base64"), ...base64Within(bytes)];
  const urlSafe = base64.map((form) => form.replaceAll("+", "-").replaceAll("/", "_"));
  return [line, line.replaceAll(" ", "+"), ...base64, ...urlSafe].filter((form) => form !== "");
}

/** Inside longer data, bytes have one of three encodings, by their position. The characters at each end vary. */
function base64Within(bytes: Buffer): string[] {
  return [0, 1, 2].map((before) => {
    const encoded = Buffer.concat([Buffer.alloc(before), bytes]).toString("base64");
    return encoded.slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3));
  });
}

function* findSecret(text: string, secret: string): Generator<Span> {
  const anchor = secret.slice(0, ANCHOR_LENGTH);
  for (let start = text.indexOf(anchor); start >= 0; ) {
    let end = start + anchor.length;
    while (end < text.length && text[end] === secret[end - start]) end++;
    const isInWord = WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end));
    if (secret.length >= MIN_PART_LENGTH || !isInWord) yield [start, end];
    start = text.indexOf(anchor, end);
  }
  // The text may end before the anchor does.
  for (let length = MIN_PART_LENGTH; length < anchor.length; length++) {
    if (text.endsWith(anchor.slice(0, length))) yield [text.length - length, text.length];
  }
}

/** `offsets` gives, for each character of `plain`, where it starts in `text`. */
function unescapeText(text: string): { plain: string; offsets: number[] } {
  if (!/[%\\&]/.test(text)) return { plain: text, offsets: [] };
  let plain = "";
  const offsets: number[] = [];
  for (const { 0: written, index } of text.matchAll(CHARACTER)) {
    plain += written.length === 1 ? written : unescapeOne(written);
    while (offsets.length < plain.length) offsets.push(index);
  }
  offsets.push(text.length);
  return { plain, offsets };
}

function unescapeOne(written: string): string {
  if (written.startsWith("%")) return Buffer.from(written.replaceAll("%", ""), "hex").toString();
  if (/^\\u..../.test(written)) return String.fromCharCode(Number.parseInt(written.slice(2), 16));
  if (written.startsWith("\\")) return written.slice(1);
  const code = written.startsWith("&#") ? Number(`0${written.slice(2, -1)}`) : 0;
  return code > 0 ? String.fromCharCode(code) : (ENTITIES.get(written) ?? written);
}
