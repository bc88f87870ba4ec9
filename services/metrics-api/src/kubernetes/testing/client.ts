import { once } from "node:events";
import { request } from "node:https";
import { text } from "node:stream/consumers";

/** One request to the secure port, on a connection of its own unless given an agent. */
export async function call(address: string, path: string, options = {}) {
  const [host, port] = address.split(":");
  const sent = request({ host, port, path, agent: false, rejectUnauthorized: false, ...options });
  const [response] = await once(sent.end(), "response");
  const serverName = response.socket.getPeerCertificate().subject?.CN;
  const raw = await text(response);
  const body = response.headers["content-type"]?.includes("json") ? JSON.parse(raw) : raw;
  return { status: response.statusCode, headers: response.headers, body, serverName, reused: sent.reusedSocket };
}

export function secureAddressIn(lines): string {
  return lines.find(({ msg }) => msg === "serving the Kubernetes metrics APIs").address;
}
