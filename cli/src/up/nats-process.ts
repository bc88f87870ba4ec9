import { type NatsServer, startChild } from "@picket/programs";
import type { Logger } from "@picket/service";
import { CommandFailure } from "../context.ts";

/** A server says why it cannot reach its hub once a second. */
const REPEAT_AFTER_MS = 60_000;

/**
 * Starts a server on loopback, and resolves once it is ready. Only the file sets JetStream up: if a flag had, a reload
 * would turn it off or fail. A port of -1 is a free one.
 */
export function startFromConfig(path: string, configFile: string, port: number, log: Logger): Promise<NatsServer> {
  const said = new Set<string>();
  let saidSinceMs = performance.now();
  let [bound, lastLine] = [port, ""];
  return new Promise((resolve, reject) => {
    const child = startChild([path, "--config", configFile, "--addr", "127.0.0.1", "--port", `${port}`], (line) => {
      if (performance.now() - saidSinceMs > REPEAT_AFTER_MS) {
        said.clear();
        saidSinceMs = performance.now();
      }
      const isNews = /\[(?:ERR|FTL)\]/.test(line) && said.size < said.add(line.replace(/\d+/g, "")).size;
      log[isNews ? "error" : "debug"]({ line }, "NATS says");
      lastLine = line || lastLine;
      bound = Number(/Listening for client connections on .*:(\d+)$/.exec(line)?.[1] ?? bound);
      if (line.endsWith("Server is ready")) resolve({ ...child, port: bound, url: `nats://127.0.0.1:${bound}` });
    });
    void child.exited.then((how) => reject(new CommandFailure(`NATS ended (${how}) before it was ready: ${lastLine}`)));
  });
}
