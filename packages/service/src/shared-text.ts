/**
 * An equal text that takes memory only once, however many objects hold it, and that keeps no longer text alive as a
 * slice would. V8 keeps one copy of each property name, for as long as anything uses it.
 */
export function shareText(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0] as string;
}
