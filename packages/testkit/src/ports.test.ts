import { createServer } from "node:net";
import { expect, test, vi } from "vitest";
import { serve } from "./http.ts";
import { freePort } from "./ports.ts";

// Every search starts at the same port, as two do by chance.
vi.mock("node:crypto", async (original) => ({ ...(await original()), randomInt: () => 0 }));

test("a port is given once, whether it stays closed, is closed again or is served on another address", async () => {
  const server = createServer();
  const ports = [await freePort(), await serve(server)];
  server.close();
  ports.push(await serve(createServer(), "127.0.0.2"), ...(await Promise.all([freePort(), freePort()])));
  expect(new Set(ports).size).toBe(5);
  expect(Math.max(...ports)).toBeLessThan(32_768);
});
