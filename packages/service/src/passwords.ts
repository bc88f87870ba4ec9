/** A URL or a target with any password in it masked. */
export function withoutPassword(url: string): string {
  return url.includes("@") ? url.replace(/^((?:[a-z][a-z\d+.-]*:\/\/)?[^/?#:]*):[^/?#]*@/i, "$1:xxxxx@") : url;
}
