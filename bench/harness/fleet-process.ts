// The simulated agents. In the benchmark's own process, the stand-in cluster's heap would make them late.
import { once } from "node:events";
import { Bus } from "@picket/bus";
import { createLogger } from "@picket/service/log";
import { Registry } from "prom-client";
import { decodeOriginal, type FleetOrder, simulate } from "./fleet.ts";

const [{ nats, original, fleet }] = (await once(process, "message")) as [FleetOrder];
const bus = Bus.open({ nats }, { log: await createLogger("fleet", "error"), registry: new Registry() });
process.on("disconnect", () => process.exit());
await simulate(bus, decodeOriginal(original), fleet, new AbortController().signal);
