const MAX_NOTES = 200;

export interface PhaseSpan {
  /** A phase, or the name of a journey's step. */
  readonly phase: string;
  /** From the start of the probe. */
  readonly startMs: number;
  readonly durationMs: number;
}

/** The certificate that a peer presented, whether or not it was accepted. */
export interface PeerCertificate {
  readonly subject: string;
  readonly issuer: string;
  /** DNS names, then IP addresses. */
  readonly names: readonly string[];
  readonly serialNumber: string;
  readonly fingerprintSha256: string;
  readonly notBefore: Date;
  readonly notAfter: Date;
}

/** What one probe did, for a person. Scheduled probes keep none. */
export class Trace {
  readonly notes: { readonly atMs: number; readonly text: string }[] = [];
  readonly spans: PhaseSpan[] = [];
  certificate: PeerCertificate | undefined;

  note(text: string): void {
    if (this.notes.length < MAX_NOTES) this.notes.push({ atMs: Date.now(), text });
  }
}
