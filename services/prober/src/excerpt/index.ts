import type { Header } from "../http/message.ts";
import { Failure } from "../probe/failure.ts";
import type { FailingAnswer } from "./answer.ts";
import { maskSecrets } from "./mask.ts";
import { secretsOf } from "./secrets.ts";
import { textOf } from "./text.ts";

const EXCERPT_LENGTH = 300;
/** Masking comes before the cut, and looks well past it, so that it sees the whole of a secret that lies across it. */
const MASKED_LENGTH = 1000;
const UNREADABLE = { binary: "(binary data)", encoding: "(compressed data that could not be read)" } as const;

/** Who asked for a probe, and with what. */
export interface ExcerptContext {
  /** The probe comes from the people who own the modules. */
  readonly isTrusted: boolean;
  readonly holdsCredential: boolean;
  /** All of the module that the probe may have sent. */
  readonly settings: object;
  /** It has its password. */
  readonly target: string;
  readonly sentHeaders: readonly Header[];
  readonly savedValues?: readonly string[];
}

/**
 * A tenant can aim a Probe at anything that the prober reaches, and make it fail at will. So it sees only error pages,
 * and none that a module's credential may have unlocked.
 */
function mayShow({ status = 0 }: FailingAnswer, { isTrusted, holdsCredential }: ExcerptContext): boolean {
  return isTrusted || (status >= 400 && !holdsCredential);
}

/** The start of an answer as one masked line. It is undefined if there is nothing that may be shown. */
export function excerptOf(answer: FailingAnswer, context: ExcerptContext): string | undefined {
  if (answer.bytes.length === 0 || !mayShow(answer, context)) return undefined;
  const read = textOf(answer);
  if ("unreadable" in read) return UNREADABLE[read.unreadable];
  const secrets = knownSecrets(context);
  if (!secrets) return undefined;
  const masked = maskSecrets(read.text.slice(0, MASKED_LENGTH), secrets);
  const isCut = masked.length > EXCERPT_LENGTH || read.text.length > MASKED_LENGTH;
  const excerpt = isCut ? `${masked.slice(0, EXCERPT_LENGTH - 3)}...` : masked;
  return excerpt.toWellFormed() || undefined;
}

function knownSecrets({ settings, target, sentHeaders, savedValues = [] }: ExcerptContext): string[] | undefined {
  try {
    return secretsOf(settings, target, sentHeaders)?.concat(savedValues);
  } catch (error) {
    // A secret that cannot be read cannot be masked.
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
