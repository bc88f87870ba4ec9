import { freePort, runPicket, startHttpTarget, writeTemp } from "@picket/testkit";
import { startAlertmanager } from "@picket/testkit/peers";
import { startReceiver } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { probeYaml, startBus } from "./testing/platform.ts";

test("Alertmanager routes an incident once and resolves it, and Picket's webhook posts what Alertmanager's does", async () => {
  let status = 503;
  const web = await startHttpTarget((_, response) => response.writeHead(status).end());
  const [routed, direct, { start }] = await Promise.all([startReceiver(), startReceiver(), startBus()]);
  const alertmanager = await startAlertmanager({
    route: { receiver: "hook", group_by: ["alert_id"], group_wait: "0s", group_interval: "1s" },
    receivers: [{ name: "hook", webhook_configs: [{ url: routed.url }] }],
  });
  const deadReplica = `127.0.0.1:${await freePort()}`;
  const specs = {
    routed: { alertmanager: { urls: [alertmanager.url, `http://${deadReplica}`] } },
    direct: { webhook: { url: direct.url } },
  };
  const receivers = Object.entries(specs).map(([name, spec]) =>
    JSON.stringify({ apiVersion: "picket.dev/v1alpha1", kind: "Receiver", metadata: { name }, spec }),
  );
  const probe = probeYaml("web", [`${web.url}/a?"x"`, `${web.url}/b`]);
  const file = `--probes=${writeTemp("probes.yaml", [probe, ...receivers].join("\n---\n"))}`;
  const [api] = await Promise.all([
    start("metrics-api"),
    start("prober"),
    start("operator", file),
    start("recorder", file, "--notify-after=2s"),
  ]);

  await expect.poll(() => routed.taken).toHaveLength(1);
  status = 200;
  const printStatus = async () => (await runPicket(["status", `--server=${api.url}`])).stdout;
  await expect.poll(printStatus).toContain(`cannot reach ${deadReplica}`);
  await expect.poll(() => [routed.taken.length, direct.taken.length]).toEqual([2, 2]);
  expect(routed.taken.map((one) => one.status)).toEqual(["firing", "resolved"]);
  for (const [index, { alerts, ...theirs }] of routed.taken.entries()) {
    const { alerts: ownAlerts, ...ours } = direct.taken[index];
    const comparable = ({ fingerprint, startsAt, endsAt, ...alert }) => ({
      ...alert,
      times: [startsAt, endsAt].map(Date.parse),
      fingerprint: fingerprint.length,
    });
    expect(ownAlerts.map(comparable)).toEqual(alerts.map(comparable));
    expect(theirs).toMatchObject({
      version: ours.version,
      groupKey: ours.groupKey,
      commonLabels: ours.commonLabels,
      truncatedAlerts: 0,
    });
    expect(Object.keys(theirs)).toEqual(expect.arrayContaining(Object.keys(ours)));
  }

  expect((await runPicket(["notify", "test", "routed", `--server=${api.url}`])).code).toBe(0);
  await expect.poll(() => routed.taken[2]?.commonLabels.alertname).toBe("PicketTest");
});
