import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:net";

// These ports and their claims lie below the range that the kernel hands out, so nobody gets one by asking for port 0.
const FIRST = 20_000;
const COUNT = 6000;

async function listenOn(port: number): Promise<Server | undefined> {
  const server = createServer();
  return once(server.listen(port, "127.0.0.1"), "listening").then(
    () => server,
    () => undefined,
  );
}

/**
 * A port that nothing listens on, and that no other test gets, on any loopback address, until this process ends.
 * So it stays closed unless the caller opens it, and can be opened again after a restart.
 */
export async function freePort(): Promise<number> {
  const start = randomInt(COUNT);
  for (let step = 0; step < COUNT; step++) {
    const port = FIRST + ((start + step) % COUNT);
    // A listener on a twin port is a lock that other processes see, and that a crash cannot leave behind.
    const claim = await listenOn(port + COUNT);
    if (!claim) continue;
    const trial = await listenOn(port);
    if (!trial) {
      claim.close();
      continue;
    }
    await once(trial.close(), "close");
    claim.unref();
    return port;
  }
  throw new Error(`every port from ${FIRST} to ${FIRST + COUNT - 1} is taken`);
}
