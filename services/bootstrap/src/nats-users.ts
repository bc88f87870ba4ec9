import { grantOf, ROLES, type Role } from "@picket/bus";
import type { Identity } from "./certificates.ts";

/** With no DNS name, such a certificate cannot pass for a server, or join the servers' cluster. */
export function clientIdentity(role: Role): Identity {
  return { commonName: `picket-${role}`, dnsNames: [], uses: ["clientAuth"] };
}

/** The `authorization` block of a NATS server that maps client certificates to users (`verify_and_map`). */
export function natsUsers(cluster: string | undefined): string {
  const users = ROLES.map((role) => ({
    user: `CN=${clientIdentity(role).commonName}`,
    permissions: grantOf(role, cluster),
  }));
  return `authorization: ${JSON.stringify({ users }, null, 2)}\n`;
}
