import { cleanUp, scrape, valueIn } from "@picket/testkit";
import { apply, createNamespace, kubectl, lab } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { probeObject, startProbing, staticTargets } from "../testing/probing.ts";
import { accountKubeconfig } from "./testing/account.ts";
import { RECOVERY } from "./testing/drill.ts";

test("operators take over from each other, and one that wakes up undoes nothing", async () => {
  const [{ startOperator, passing, target }, namespace] = await Promise.all([startProbing(), createNamespace()]);
  cleanUp(() => kubectl(["delete", "--ignore-not-found", "crd/probes.monitoring.coreos.com", "lease/picket-operator"]));
  const declare = (name, path) =>
    apply(
      probeObject(
        name,
        { jobName: path, interval: "1h", targets: staticTargets(`${target.url}/${path}`) },
        { namespace },
      ),
    );
  const leads = async ({ url }) => valueIn(await scrape(`${url}/metrics`), "picket_operator_leader");
  const follows = async (fault, path) => {
    const fromMs = Date.now();
    await declare("changing", path);
    await expect.poll(passing, RECOVERY).toEqual([path, "steady"]);
    console.log(`${fault}: an edited Probe was answered after ${((Date.now() - fromMs) / 1000).toFixed(1)} s`);
  };

  const account = `--kubeconfig=${await accountKubeconfig()}`;
  const first = await startOperator(account);
  const second = await startOperator(account);
  await declare("steady", "steady");
  await follows("no fault", "a");
  first.kill("SIGSTOP");
  await follows("SIGSTOP of the leading operator", "b");
  first.kill("SIGCONT");
  await expect.poll(() => leads(first)).toBe(0);
  second.kill("SIGKILL");
  await follows("SIGKILL of the leading operator", "c");

  cleanUp(() => lab("start-api"));
  await lab("stop-api");
  await expect.poll(() => leads(first)).toBe(0);
  expect(await passing()).toEqual(["c", "steady"]);
  await lab("start-api");
  await follows("the API server away for longer than a term", "d");
  // An hourly check that was deleted and stored again would have been probed again.
  expect(["a", "b", "c", "d", "steady"].map((path) => target.hits(`/${path}`).length)).toEqual([1, 1, 1, 1, 1]);
}, 240_000);
