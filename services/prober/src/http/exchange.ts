import type { Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import type { Attempt } from "../probe/attempt.ts";
import { quote } from "../probe/failure.ts";
import { exchangeHttp1 } from "./http1.ts";
import { exchangeHttp2 } from "./http2.ts";
import type { HeadHandler, HttpRequest } from "./message.ts";

/** Sends one request in the version that ALPN chose, reads the response and closes the socket. */
export async function exchange(
  attempt: Attempt,
  socket: Socket,
  request: HttpRequest,
  onHead: HeadHandler,
): Promise<void> {
  const send = (socket as TLSSocket).alpnProtocol === "h2" ? exchangeHttp2 : exchangeHttp1;
  attempt.trace?.note(`sending ${request.method} ${quote(request.path)}`);
  attempt.enter("processing");
  await send(attempt, socket, request, (head) => {
    attempt.enter("transfer");
    attempt.trace?.note(`received ${head.version} ${head.status}`);
    return onHead(head);
  });
  socket.destroy();
}
