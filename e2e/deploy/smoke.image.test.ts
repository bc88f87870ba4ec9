import { execFileSync } from "node:child_process";
import { cleanUp, scrape, valueIn } from "@picket/testkit";
import { GenericContainer, Network, Wait } from "testcontainers";
import { beforeAll, expect, test } from "vitest";
import { buildImages } from "../testing/installation.ts";
import { probeYaml } from "../testing/platform.ts";

const IMAGE = "localhost/picket:lab";

beforeAll(async () => {
  for (const archive of await buildImages()) execFileSync("docker", ["load", "--input", archive]);
}, 300_000);

async function start(container) {
  const started = await container.start();
  cleanUp(() => started.stop());
  return started;
}

const urlOf = (container, port) => `http://${container.getHost()}:${container.getMappedPort(port)}`;
const serving = (port) =>
  new GenericContainer(IMAGE).withExposedPorts(port).withWaitStrategy(Wait.forHttp("/readyz", port));

test("with no arguments it stands in for blackbox_exporter, as a user other than root", async () => {
  const exporter = await start(serving(9115));
  const samples = await scrape(`${urlOf(exporter, 9115)}/probe?module=http_2xx&target=127.0.0.1:9115/-/healthy`);
  expect(valueIn(samples, "probe_success")).toBe(1);
  const { output } = await exporter.exec(["sh", "-c", "id -u && node --version && journalctl --version"]);
  expect(output).toMatch(/^65532\nv24\..*\nsystemd \d+/);
});

test("its services meet on a NATS container and answer a Probe", async () => {
  const network = await new Network().start();
  cleanUp(() => network.stop());
  const server = new GenericContainer("localhost/nats:lab")
    .withCommand(["nats-server", "--jetstream"])
    .withNetwork(network);
  const nats = await start(server.withWaitStrategy(Wait.forLogMessage("Server is ready")));
  const service = (port, ...args) =>
    serving(port)
      .withNetwork(network)
      .withCommand(args)
      .withEnvironment({ PICKET_NATS: nats.getIpAddress(network.getName()) });
  const probes = { content: probeYaml("self", ["http://127.0.0.1:9115/healthz"]), target: "/tmp/probes.yaml" };

  const api = await start(service(9720, "metrics-api"));
  await start(service(9115, "prober"));
  await start(service(9721, "operator", "--probes", probes.target).withCopyContentToContainer([probes]));
  await expect.poll(async () => valueIn(await scrape(`${urlOf(api, 9720)}/metrics`), "probe_success")).toBe(1);
});
