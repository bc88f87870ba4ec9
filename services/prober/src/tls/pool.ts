import type { Certificate } from "./certificate.ts";

/** Certificates that may be issuers: the trusted ones, or those that a peer sent after its own. */
export class CertificatePool {
  readonly #bySubject = new Map<string, Certificate[]>();
  readonly #members = new Set<string>();

  constructor(certificates: Iterable<Certificate>) {
    for (const certificate of certificates) {
      if (this.has(certificate)) continue;
      this.#members.add(certificate.raw.toString("latin1"));
      const named = this.#bySubject.get(certificate.subject.id) ?? [];
      named.push(certificate);
      this.#bySubject.set(certificate.subject.id, named);
    }
  }

  get size(): number {
    return this.#members.size;
  }

  has({ raw }: Certificate): boolean {
    return this.#members.has(raw.toString("latin1"));
  }

  /** All that have the issuer's name. Key ids rule none out, and only put the likeliest first. */
  possibleIssuers({ issuer, authorityKeyId = "" }: Certificate): Certificate[] {
    const doubt = ({ subjectKeyId = "" }: Certificate): number => {
      if (subjectKeyId === authorityKeyId) return 0;
      return subjectKeyId === "" || authorityKeyId === "" ? 1 : 2;
    };
    return this.#bySubject.get(issuer.id)?.toSorted((a, b) => doubt(a) - doubt(b)) ?? [];
  }
}
