import { defineSeries, type Sample, type Series, toSeconds } from "@picket/exposition";
import type { SecretValue } from "@picket/service/secret";
import { maskKnownSecrets } from "../excerpt/mask.ts";
import { CookieJar } from "../http/cookies.ts";
import { PHASE_TIMES, STATUS } from "../http/series.ts";
import { parseTarget } from "../http/url.ts";
import type { ModuleFile } from "../modules/text-fields.ts";
import { AllowedHosts } from "../net/allowed-hosts.ts";
import type { Period } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure } from "../probe/failure.ts";
import { valueOrFile } from "../probe/files.ts";
import { type AttemptOutcome, type Measure, type MeasureContext, measure } from "../probe/measure.ts";
import { Trace } from "../probe/trace.ts";
import { type JourneyConfig, variableName } from "./schema.ts";
import { type JourneyState, type JourneyStep, prepareStep } from "./step.ts";

/** This share of the timeout is kept for the clean-up steps, so that they run after a step has timed out too. */
const CLEANUP_SHARE = 0.25;
/** A shorter value is an id or a count, which would be masked wherever a message has such a number. */
const MIN_MASKED_LENGTH = 8;
const PHASES = new Set<Series>(Object.values(PHASE_TIMES));

interface StepWithSeries extends JourneyStep {
  readonly series: Readonly<Record<"success" | "duration" | "status", Series>>;
}

interface StepOutcome extends AttemptOutcome {
  readonly step: StepWithSeries;
}

function seriesOfStep(step: string): StepWithSeries["series"] {
  return {
    success: defineSeries("probe_step_success", "Whether this step of the journey passed.", { step }),
    duration: defineSeries("probe_step_duration_seconds", "Time that this step of the journey took.", { step }),
    status: defineSeries("probe_step_status_code", "Status of this step's last response, or 0 for none.", { step }),
  };
}

/** Makes the probe of a module with steps. Each step is an attempt of its own, within the journey's timeout. */
export async function prepareJourney(config: JourneyConfig, shared: SharedResources): Promise<Measure> {
  const steps: StepWithSeries[] = [];
  for (const step of config.steps ?? []) {
    steps.push({ ...(await prepareStep(step, shared)), series: seriesOfStep(step.name) });
  }
  const namedHosts = (config.steps ?? []).flatMap(
    ({ url = "" }) => URL.parse(url.replace(/^\/\//, "http://"))?.hostname.replace(/[[\]]/g, "") ?? [],
  );

  return async (context) => {
    let state: JourneyState;
    try {
      const { wholeTarget, params } = context.input;
      const target = parseTarget(wholeTarget.reveal());
      state = { target, hostname: params.hostname, cookies: new CookieJar(), values: readVariables(config) };
    } catch (error) {
      return measure({ ...context, probe: () => Promise.reject(error) });
    }
    // What the steps save is as good as a login, so it stays with the hosts that the module's author has named.
    const { allowedHosts = new AllowedHosts([state.target.host, ...namedHosts]) } = context.network;
    const outcomes = await runSteps(steps, state, { ...context, network: { ...context.network, allowedHosts } });
    const secrets = [...state.values.values()].filter((value) => value.length >= MIN_MASKED_LENGTH);
    return sumUp(outcomes, secrets);
  };
}

function readVariables({ variables = {} }: JourneyConfig): Map<string, string> {
  return new Map(
    Object.entries(variables).map(([key, value]) => {
      const name = variableName(key);
      return [name, name === key ? (value as SecretValue).reveal() : valueOrFile(undefined, value as ModuleFile)];
    }),
  );
}

/** After a failure only the clean-up steps run, and of those only the ones whose values were saved. */
async function runSteps(
  steps: readonly StepWithSeries[],
  state: JourneyState,
  context: MeasureContext,
): Promise<StepOutcome[]> {
  const startMs = performance.now();
  const outcomes: StepOutcome[] = [];
  for (const [index, step] of steps.entries()) {
    const hasFailed = outcomes.some(({ failure }) => failure);
    if (hasFailed && !(step.isCleanup && step.needs.every((name) => state.values.has(name)))) continue;
    const keepsTime = !step.isCleanup && steps.slice(index).some(({ isCleanup }) => isCleanup);
    const allowedMs = context.timeoutMs * (keepsTime ? 1 - CLEANUP_SHARE : 1);
    // The notes of a request would show its URL, which may hold a saved value.
    const trace = context.trace && new Trace();
    const outcome = await measure({
      ...context,
      probe: (attempt) => step.run(attempt, state),
      // The pacer remembers how long each target's answers are, and those of two steps differ.
      input: { ...context.input, target: `${context.input.target} ${step.name}` },
      timeoutMs: Math.round(allowedMs - (performance.now() - startMs)),
      trace,
    });
    outcomes.push({ ...outcome, step });
    if (context.trace) traceStep(context.trace, { ...outcome, step }, startMs, trace);
    if (outcome.failure?.reason === "cancelled") break;
  }
  return outcomes;
}

function traceStep(trace: Trace, outcome: StepOutcome, journeyStartMs: number, own: Trace | undefined): void {
  const { step, failure, timing, durationMs } = outcome;
  trace.note(`the step ${JSON.stringify(step.name)} ${failure ? "failed" : "passed"}`);
  trace.spans.push({ phase: step.name, startMs: timing.fromMs - journeyStartMs, durationMs });
  if (failure || !trace.certificate) trace.certificate = own?.certificate ?? trace.certificate;
}

/** The usual series are those of the step that failed, or else of the last before the clean-up. Phases are summed. */
function sumUp(outcomes: readonly StepOutcome[], secrets: readonly string[]): AttemptOutcome {
  const failed = outcomes.find(({ failure }) => failure);
  const shown = failed ?? (outcomes.findLast(({ step }) => !step.isCleanup) as StepOutcome);
  const phaseSeconds = new Map<Series, number>();
  for (const { series, value } of outcomes.flatMap(({ samples }) => samples)) {
    if (PHASES.has(series)) phaseSeconds.set(series, (phaseSeconds.get(series) ?? 0) + value);
  }
  const samples = [
    ...shown.samples.filter(({ series }) => !PHASES.has(series)),
    ...Array.from(phaseSeconds, ([series, seconds]) => ({ series, value: toSeconds(seconds * 1000) })),
    ...outcomes.flatMap(samplesOfStep),
  ];
  const detail = `step ${JSON.stringify(shown.step.name)}: ${maskKnownSecrets(shown.failure?.detail ?? "", secrets)}`;
  const lengthOf = ({ fromMs, toMs }: Period): number => toMs - fromMs;
  const [longestWait] = outcomes
    .flatMap(({ timing }) => timing.longestWait ?? [])
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const { fromMs } = (outcomes[0] as StepOutcome).timing;
  const { toMs } = (outcomes.at(-1) as StepOutcome).timing;
  return {
    failure: shown.failure && new Failure(shown.failure.reason, detail),
    durationMs: outcomes.reduce((sum, { durationMs }) => sum + durationMs, 0),
    timing: { fromMs, toMs, longestWait },
    samples,
    evidence: { ...shown.evidence, savedValues: secrets },
  };
}

function samplesOfStep({ step: { series }, failure, durationMs, samples }: StepOutcome): Sample[] {
  return [
    { series: series.success, value: failure ? 0 : 1 },
    { series: series.duration, value: toSeconds(durationMs) },
    { series: series.status, value: samples.find((sample) => sample.series === STATUS)?.value ?? 0 },
  ];
}
