// The recorder and metrics-api ask each other directly. No stream keeps a question, so whoever asks must ask again.
import { picket } from "@picket/proto/history";
import type { Bus } from "../bus.ts";
import { subscribe } from "../subscribe.ts";

export type RecorderQuestion = picket.v1.Question;
export type RecorderAnswer = picket.v1.Answer.$Properties;
export type SampleReply = Pick<picket.v1.SampleReply, "receiver" | "error">;

/** The diagnoses of this many checks fit in one message. */
export const MAX_CHECKS_PER_QUESTION = 100;

const CHANNEL = "questions";
const ANSWER_WITHIN_MS = 3000;
/** This leaves a Receiver its time to answer. */
const SAMPLE_WITHIN_MS = 13_000;

/** Rejects if no replica answers, or if the one that does has not read the streams yet. */
export async function askMetricsApi(bus: Bus, question: picket.v1.Question.$Properties): Promise<picket.v1.Answer> {
  const bytes = picket.v1.Question.encode(question).finish();
  const answer = picket.v1.Answer.decode(await ask(bus, "metrics-api", bytes, ANSWER_WITHIN_MS));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export function answerRecorder(
  bus: Bus,
  answer: (question: RecorderQuestion) => RecorderAnswer,
  signal: AbortSignal,
): Promise<void> {
  const handle = async (bytes: Uint8Array): Promise<Uint8Array> =>
    picket.v1.Answer.encode(answer(picket.v1.Question.decode(bytes))).finish();
  return serve(bus, "metrics-api", handle, signal);
}

/** Has the recorder send a sample to a Receiver. Rejects if no recorder answers. */
export async function requestSample(bus: Bus, receiver: string): Promise<SampleReply> {
  const bytes = picket.v1.SampleRequest.encode({ receiver }).finish();
  return picket.v1.SampleReply.decode(await ask(bus, "recorder", bytes, SAMPLE_WITHIN_MS));
}

export function answerSampleRequests(
  bus: Bus,
  send: (receiver: string) => Promise<SampleReply>,
  signal: AbortSignal,
): Promise<void> {
  const handle = async (bytes: Uint8Array): Promise<Uint8Array> =>
    picket.v1.SampleReply.encode(await send(picket.v1.SampleRequest.decode(bytes).receiver)).finish();
  return serve(bus, "recorder", handle, signal);
}

async function ask(bus: Bus, service: string, bytes: Uint8Array, timeout: number): Promise<Uint8Array> {
  const { link } = bus;
  if (!link) throw new Error("not connected to NATS");
  const reply = await link.nc.request(bus.names.subject(CHANNEL, service), bytes, { timeout });
  return reply.data;
}

/** Of a service's replicas, one gets each question. */
function serve(
  bus: Bus,
  service: string,
  handle: (bytes: Uint8Array) => Promise<Uint8Array>,
  signal: AbortSignal,
): Promise<void> {
  const onMessage = (_: string, data: Uint8Array, reply: (bytes: Uint8Array) => void): void => {
    handle(data)
      .then(reply)
      .catch((error: unknown) => bus.drop(CHANNEL, "unsent", error));
  };
  const options = { queue: service, isOptional: true };
  return subscribe(bus, "answering questions", bus.names.subject(CHANNEL, service), onMessage, signal, options);
}
