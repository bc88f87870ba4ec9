const TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?|\d\d:\d\d:\d\d(?:\.\d+)?`;
const DURATION = String.raw`\b(?:\d+(?:\.\d+)? ?(?:ms|µs|min|s|m|h|d)(?![a-z]) ?)*\d+(?:\.\d+)? ?(?:ms|µs|min|s|m|h|d)\b`;
const NUMBER = String.raw`\d+(?:\.\d+)?(?:e[+-]?\d+)?`;

/** What may differ between the page and a run: how it looks in the page, and what it then matches. The first one wins. */
const VARIABLE_PARTS: readonly (readonly [inPage: string, inOutput: string])[] = [
  [String.raw`\s*\.\.\.\s*`, ".*"],
  [String.raw`\s+`, String.raw`\s+`],
  [TIME, TIME],
  [String.raw`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`, "[0-9a-f-]{36}"],
  // Kubernetes makes the ends of names from these characters. A digit tells them from a word such as "https".
  [String.raw`(?<=-)(?=[a-z]*\d)(?=\d*[a-z])[b-df-hj-np-tv-xz24-9]{5,10}\b`, "[a-z0-9]{5,10}"],
  [DURATION, DURATION],
  [String.raw`\b(?=[a-z]*\d)(?=\d*[a-z])[0-9a-z]{8,}\b`, "[0-9a-z]{8,}"],
  [String.raw`\b\d+(?:\.\d+){3}\b`, String.raw`\d+(?:\.\d+){3}`],
];

const PART = new RegExp(`${VARIABLE_PARTS.map(([inPage]) => `(${inPage})`).join("|")}|${NUMBER}|.`, "g");

/** Zero and one are often the whole answer, as in `probe_success 0` and `READY 0/1`. So only a zero matches a zero. */
function numberPattern(number: string, isExact: boolean): string {
  if (isExact || number === "0") return number.replace(/[.+]/g, "\\$&");
  return /^\d+$/.test(number) ? String.raw`(?!0+(?![\d.]))${NUMBER}` : NUMBER;
}

function linePattern(line: string, hasExactNumbers: boolean): RegExp {
  const parts = [...line.matchAll(PART)].map(([text, ...groups]) => {
    const variable = VARIABLE_PARTS[groups.findIndex((group) => group !== undefined)];
    if (variable) return variable[1];
    return /^\d/.test(text) ? numberPattern(text, hasExactNumbers) : text.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  return new RegExp(`^${parts.map((part) => `(?:${part})`).join("")}$`);
}

/** The first expected line that the output lacks. Each must match a whole line, and other lines may stand between them. */
export function missingLine(expected: string, output: string, hasExactNumbers = false): string | undefined {
  const outputLines = output.split("\n").map((line) => line.trim());
  let next = 0;
  for (const line of expected.split("\n").map((each) => each.trim())) {
    if (line === "" || line === "...") continue;
    const pattern = linePattern(line, hasExactNumbers);
    const found = outputLines.findIndex((candidate, index) => index >= next && pattern.test(candidate));
    if (found < 0) return line;
    next = found + 1;
  }
  return undefined;
}
