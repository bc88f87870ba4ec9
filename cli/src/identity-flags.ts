import type { IdentitySource } from "@picket/node-agent/certificate";
import { serviceAddressOf } from "@picket/service/address";
import { type Command, Option } from "commander";
import { parser } from "./flags.ts";
import type { NatsFlags } from "./nats-flags.ts";

export interface IdentityFlags extends NatsFlags {
  readonly identityUrl?: URL;
  readonly identityTokenFile?: string;
}

export function addIdentityFlags(command: Command): Command {
  const group = "A node's own certificate, in place of --nats-cert:";
  const httpsUrl = parser((text) => (text.startsWith("https://") && URL.parse(text)) || undefined, "Use https://HOST.");
  return command
    .addOption(
      new Option("--identity-url <url>", "where bootstrap issues the certificate; needs --identity-token-file")
        .argParser(httpsUrl)
        .helpGroup(group),
    )
    .addOption(
      new Option(
        "--identity-token-file <file>",
        "the pod's token, which proves to bootstrap which node the pod is on",
      ).helpGroup(group),
    );
}

/**
 * The manifests give the URL with the other credentials of the closed bus, and the token to the agent alone. So one
 * without the other is no mistake: it is another service, or an agent on a NATS of the user's own.
 */
export function identitySourceOf(
  { identityUrl, identityTokenFile }: IdentityFlags,
  env: NodeJS.ProcessEnv = {},
): IdentitySource | undefined {
  if (!identityUrl || !identityTokenFile) return undefined;
  return { url: identityUrl, address: serviceAddressOf(identityUrl.hostname, env), tokenFile: identityTokenFile };
}

/** The flags without a certificate, if the node's own takes its place. */
export function withoutReplacedCertificate<Flags extends IdentityFlags>(flags: Flags): Flags {
  return identitySourceOf(flags) ? { ...flags, natsCert: undefined, natsKey: undefined } : flags;
}
