import { domainToASCII } from "node:url";
import { parseIp } from "@picket/addresses/ip";

/** The names that a wildcard may match. Go compares any other name letter by letter. */
const PLAIN_NAME = /^\w[\w-]*(?:\.\w[\w-]*)*$/;

/** The name or address that a peer must prove to have. */
export class HostName {
  /** It is in ASCII, without brackets or a zone. */
  readonly text: string;
  readonly #isAddress: boolean;

  constructor(written: string) {
    const ip = parseIp(written.replace(/^\[(.*)\]$/, "$1").replace(/%.*/, ""));
    this.#isAddress = ip !== undefined;
    this.text = ip?.text ?? (/\P{ASCII}/u.test(written) ? domainToASCII(written) : written);
  }

  /** What to ask the server for. SNI carries no address and no final dot. */
  get serverName(): string | undefined {
    const name = this.text.replace(/\.$/, "");
    return this.#isAddress || parseIp(name) ? undefined : name;
  }

  /** Go's rule, which is stricter than Node's: never the common name, and a wildcard only as the whole first label. */
  isAmong(dnsNames: readonly string[], addresses: readonly string[]): boolean {
    if (this.#isAddress) return addresses.includes(this.text);
    const name = this.text.toLowerCase();
    const bare = name.replace(/\.$/, "");
    if (bare === "") return false;
    const accepted = PLAIN_NAME.test(bare) ? [name, bare, bare.replace(/^[^.]+(?=\.)/, "*")] : [name];
    return dnsNames.some((listed) => accepted.includes(listed.toLowerCase()));
  }
}
