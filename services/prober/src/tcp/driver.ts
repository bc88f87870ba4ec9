import { fields } from "@picket/documents";
import { addressChoice, IPV4_FIRST, optionalText } from "../modules/common-schema.ts";
import { dialogueFields } from "../modules/dialogue-schema.ts";
import { connectTcp, sourceAddress } from "../net/connect.ts";
import { parsePort, splitHostPort } from "../net/host-port.ts";
import { resolveTarget } from "../net/target-address.ts";
import { defineDriver } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { Dialogue } from "./dialogue.ts";

export const tcpDriver = defineDriver({
  name: "tcp",
  schema: fields.object({ ...addressChoice, source_ip_address: optionalText, ...dialogueFields }),
  urls: {
    schemes: {
      tcp: { name: "tcp_connect", settings: IPV4_FIRST, description: "a TCP connection" },
      tls: { name: "tls_connect", settings: { ...IPV4_FIRST, tls: true }, description: "a TLS handshake" },
    },
    form: "host:port",
    toTarget: ({ host }) => ({ target: host }),
  },
  isCostly: ({ tls }) => tls === true,
  prepare(settings, shared) {
    const dialogue = new Dialogue(settings, shared);
    return async (attempt, { target, params }) => {
      const address = splitHostPort(target);
      if (!address) throw new Failure("invalid_target", `a tcp target is HOST:PORT, not ${quote(target)}`);
      const ip = await resolveTarget(attempt, address.host, settings, address.port);
      const socket = await connectTcp(attempt, ip, parsePort(address.port), sourceAddress(settings.source_ip_address));
      await dialogue.run(attempt, socket, params.hostname || address.host);
    };
  },
});
