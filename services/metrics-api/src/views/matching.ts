/**
 * What someone means by `text`: the things with exactly that name, or failing that, those with a name that contains it.
 * A scheme and a closing slash make no difference.
 */
export function bestMatches<Thing>(
  text: string,
  things: readonly Thing[],
  namesOf: (thing: Thing) => string[],
): Thing[] {
  const plain = (name: string): string => name.toLowerCase().replace(/^[a-z][a-z\d+.-]*:\/\/|\/$/g, "");
  const wanted = plain(text);
  const tests: ((name: string) => boolean)[] = [
    (name) => name === text,
    (name) => plain(name) === wanted,
    (name) => name.toLowerCase().includes(wanted),
  ];
  for (const test of tests) {
    const matches = things.filter((thing) => namesOf(thing).some(test));
    if (matches.length > 0) return matches;
  }
  return [];
}
