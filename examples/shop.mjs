// A shop to practise on, for docs/tutorial.md. Usage: node examples/shop.mjs 127.0.0.1:9780
//
//   GET any path   answers 200, or 503 while the shop is broken
//   POST /break    breaks the shop, and POST /mend mends it
//   POST /pager    prints the notification that a Receiver's webhook is sent
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const [, port] = /^127\.0\.0\.1:(\d+)$/.exec(process.argv[2] ?? "") ?? [];
if (!port) {
  console.error("Usage: node examples/shop.mjs 127.0.0.1:PORT");
  process.exit(2);
}

let isBroken = false;

async function answer(request) {
  if (request.method !== "POST") return isBroken ? [503, "The database does not answer."] : [200, "The shop is open."];
  if (request.url === "/pager") {
    const body = await json(request).catch(() => undefined);
    if (!body?.commonAnnotations) return [400, "That is no notification."];
    const { summary, targets, link } = body.commonAnnotations;
    console.log(`\n${[summary, targets, link].filter(Boolean).join("\n")}`);
    return [200, "Printed."];
  }
  if (request.url !== "/break" && request.url !== "/mend") return [404, "Try /break, /mend or /pager."];
  isBroken = request.url === "/break";
  return [200, isBroken ? "The shop is broken." : "The shop is mended."];
}

createServer(async (request, response) => {
  const [status, text] = await answer(request);
  response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);
})
  .on("error", (error) => {
    console.error(`The shop cannot open: ${error.message}`);
    process.exitCode = 1;
  })
  .listen(Number(port), "127.0.0.1", () => console.log(`The shop is open at http://127.0.0.1:${port}/`));
