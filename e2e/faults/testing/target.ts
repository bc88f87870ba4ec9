import { startChild } from "@picket/programs";
import { cleanUp } from "@picket/testkit";

// It takes a moment to answer, so that a fault finds probes in flight.
const SERVER = `
  const server = require("node:http").createServer(({ url }, response) => {
    console.log(url, Date.now());
    setTimeout(() => response.writeHead(url === "/down" ? 500 : 200).end(), 100);
  });
  server.listen(0, "127.0.0.1", () => console.log("port", server.address().port));`;

/** A target that notes when each request came. It is a process of its own, so that a busy test cannot slow it down. */
export function startTarget() {
  const hits = new Map();
  return new Promise((resolve) => {
    const child = startChild([process.execPath, "--eval", SERVER], (line) => {
      const [path, number] = line.split(" ");
      if (path === "port") resolve({ url: `http://127.0.0.1:${number}`, hits: (wanted) => hits.get(wanted) ?? [] });
      else hits.set(path, [...(hits.get(path) ?? []), Number(number)]);
    });
    cleanUp(() => child.stop());
  });
}
