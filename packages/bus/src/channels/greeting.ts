import type { BusOptions } from "../bus.ts";
import { openLink } from "../link.ts";

export interface Greeting {
  readonly server: string;
  readonly version: string;
  readonly hasJetStream: boolean;
}

/** Connects once and asks nothing, so any service's credentials will do. Rejects if that fails. */
export async function greet({ nats, secrets }: BusOptions): Promise<Greeting> {
  const { nc } = await openLink(nats, (await secrets?.()) ?? {}, "doctor");
  const greeting = {
    server: nc.getServer(),
    version: nc.info?.version ?? "",
    hasJetStream: nc.info?.jetstream === true,
  };
  await nc.close();
  return greeting;
}
