import { startNats } from "@picket/testkit";
import { test } from "vitest";
import { startDrill } from "./testing/drill.ts";

test.for(["SIGKILL", "SIGSTOP"])("each service survives %s", async (signal) => {
  const drill = await startDrill(await startNats());
  const hit = (what, names, meanwhile) =>
    drill.survive(`${signal} of ${what}`, {
      begin: () => names.map((name) => drill.services[name].kill(signal)),
      meanwhile,
      end: () =>
        Promise.all(
          names.map((name) => (signal === "SIGKILL" ? drill.start(name) : drill.services[name].kill("SIGCONT"))),
        ),
    });

  await hit("the operator", ["operator"], () => drill.keepsProbing());
  await hit("the scheduling prober", [(await drill.probers()).scheduler], () => drill.keepsProbing());
  await hit("the other prober", [(await drill.probers()).worker], () => drill.keepsProbing());
  await hit("every prober", ["prober-a", "prober-b"], drill.allStale);
  await hit("the node agent", ["node-agent"], drill.noUsage);
  // Long enough for NATS to drop its consumers.
  await hit("metrics-api", ["metrics-api"], () => drill.moreRuns(signal === "SIGSTOP" ? 11 : 1));
});
