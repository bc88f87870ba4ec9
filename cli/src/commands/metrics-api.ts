import type { MetricsApiOptions } from "@picket/metrics-api";
import type { Address } from "@picket/service/address";
import { UsageError } from "@picket/service/errors";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { duration, kubeconfigFlag, repeatable, withDefault } from "../flags.ts";
import {
  addRemoteWriteFlags,
  REMOTE_WRITE_GROUP,
  type RemoteWriteFlags,
  remoteWriteOptions,
} from "../remote-write-flags.ts";
import { address, needBus, type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

interface Flags extends ServiceFlags, RemoteWriteFlags {
  readonly serve: MetricsApiOptions["serve"];
  readonly remoteWriteLease: boolean;
  readonly kubeconfig?: string;
  readonly window: number;
  readonly kubeletAccount?: string;
  readonly kubeletCa?: string;
  readonly secureListen?: Address;
  readonly listenTokenFile?: string;
  readonly listenLogin?: boolean;
  readonly hostNetwork?: boolean;
  readonly listenTls?: boolean;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly trustedProbeNamespace: readonly string[];
  readonly config?: string;
  readonly prometheusUrl?: string;
  readonly prometheusHeader: readonly string[];
  readonly prometheusTokenFile?: string;
  readonly prometheusCaFile?: string;
  readonly prometheusClientTlsCertFile?: string;
  readonly prometheusClientTlsKeyFile?: string;
  readonly metricsRelistInterval: number;
  readonly metricsMaxAge: number;
}

const EXAMPLES = `
Examples:
  picket metrics-api --nats nats://127.0.0.1:4222
  picket metrics-api --nats nats://nats:4222 --secure-listen :4443 --tls-cert tls.crt --tls-key tls.key \\
    --prometheus-url http://prometheus:9090 --config adapter.yaml`;

export function metricsApiCommands(context: Context): Command[] {
  const command = serviceCommand("metrics-api", "serve results to Prometheus, Kubernetes and people", ":9720")
    .addOption(kubeconfigFlag())
    .addOption(
      new Option("--serve <part>", "everything, only the series of probes and problems, or only the metrics APIs")
        .choices(["all", "series", "autoscaling"])
        .default("all"),
    )
    .addOption(withDefault("--window <duration>", "the span over which rates are averaged", duration(1000), "15s"))
    .option(
      "--listen-login",
      "require a Kubernetes token, or a port-forward, for the JSON, the page and container series",
    )
    .option(
      "--host-network",
      "with --listen-login, also require a token of port-forwards and of callers outside the cluster",
    )
    .option(
      "--listen-token-file <file>",
      "require this bearer token for everything, series included, in place of a Kubernetes token; reloaded when it changes",
    )
    .option("--listen-tls", "serve --listen over HTTPS")
    .option("--tls-cert <file>", "the serving certificate and its chain; reloaded when it changes")
    .option("--tls-key <file>", "the certificate's private key")
    .optionsGroup("Pods that no agent measures:")
    .option("--kubelet-account <name>", "ask their kubelets, with tokens of this ServiceAccount")
    .option("--kubelet-ca <file>", "ask only kubelets whose certificate is from this authority")
    .optionsGroup("Kubernetes metrics APIs:")
    .option("--secure-listen <host:port>", "where to serve these APIs, over HTTPS", address)
    .addOption(
      repeatable(
        "--trusted-probe-namespace <name>",
        "a namespace whose Probes may give metrics to Ingresses in any namespace",
      ),
    )
    .optionsGroup("Metrics from Prometheus, as with prometheus-adapter:")
    .option("--prometheus-url <url>", "the Prometheus to query")
    .option("--config <file>", "the adapter's rules, or the ConfigMap that holds them; reloaded when it changes")
    .addOption(repeatable("--prometheus-header <name=value>", "a header to send"))
    .option("--prometheus-token-file <file>", "a bearer token to send")
    .option("--prometheus-ca-file <file>", "the authorities to trust instead of the system's")
    .option("--prometheus-client-tls-cert-file <file>", "a client certificate to present")
    .option("--prometheus-client-tls-key-file <file>", "the client certificate's private key")
    .addOption(withDefault("--metrics-relist-interval <duration>", "how often to list series", duration(1000), "1m"))
    .addOption(withDefault("--metrics-max-age <duration>", "how far back to look for series", duration(1000), "10m"))
    .addHelpText("after", EXAMPLES)
    .action(async (flags: Flags) => {
      if (flags.serve === "autoscaling" && !flags.secureListen) {
        throw new UsageError("--serve autoscaling needs --secure-listen, where the metrics APIs are served");
      }
      const settings = {
        serve: flags.serve,
        windowMs: flags.window,
        tokenFile: flags.listenTokenFile,
        login: flags.listenLogin ?? false,
        kubelets: kubeletsOf(flags),
        hostNetwork: flags.hostNetwork ?? false,
        tls: tlsOf(flags),
        remoteWrite: remoteWriteOptions(flags, context),
        webFolder: new URL("web/", import.meta.url),
        kubernetesApis: { trustedProbeNamespaces: flags.trustedProbeNamespace, adapter: adapterOf(flags, context.env) },
      };
      const { runMetricsApi } = await import("@picket/metrics-api");
      const { Kube } = await import("@picket/kube");
      const options = await serviceOptions("metrics-api", flags, context);
      const bus = needBus(options.bus);
      const kube = await Kube.load(flags.kubeconfig, context.env);
      await runMetricsApi({ ...options, ...settings, bus, kube }, context.signal);
    });
  addRemoteWriteFlags(command)
    .optionsGroup(REMOTE_WRITE_GROUP)
    .option("--no-remote-write-lease", "send without holding the Lease that lets only one replica send");
  return [command];
}

function kubeletsOf({ kubeletAccount: account, kubeletCa: caFile }: Flags): MetricsApiOptions["kubelets"] {
  if (caFile && !account) throw new UsageError("--kubelet-ca needs --kubelet-account");
  return account ? { account, caFile: caFile || undefined } : undefined;
}

function tlsOf(flags: Flags): MetricsApiOptions["tls"] {
  const { secureListen, listenTls: onMainPort = false, tlsCert: certFile, tlsKey: keyFile } = flags;
  if (!secureListen && !onMainPort) {
    if (certFile || keyFile) throw new UsageError("--tls-cert and --tls-key need --secure-listen or --listen-tls");
    return undefined;
  }
  if (certFile && keyFile) return { certFile, keyFile, onMainPort, secureListen };
  throw new UsageError(`${secureListen ? "--secure-listen" : "--listen-tls"} needs both --tls-cert and --tls-key`);
}

/** These flags have no parsers of their own, since a parser's error would repeat any password in the URL or a header. */
function adapterOf(flags: Flags, env: NodeJS.ProcessEnv): MetricsApiOptions["kubernetesApis"]["adapter"] {
  const { prometheusUrl, config: configFile } = flags;
  if (!prometheusUrl && !configFile) return undefined;
  if (!prometheusUrl) throw new UsageError("--config needs --prometheus-url, the Prometheus that its rules query");
  if (!configFile) throw new UsageError("--prometheus-url needs --config, a file of prometheus-adapter's rules");
  if (!flags.secureListen) throw new UsageError("--prometheus-url needs --secure-listen, where its metrics are served");
  const url = URL.parse(prometheusUrl);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError("--prometheus-url is invalid. Use http://HOST:PORT or https://HOST:PORT.");
  }
  const headers = flags.prometheusHeader.map((text) => {
    const [, name, value = ""] = /^([-\w.]+)=([ -~]*)$/.exec(text) ?? [];
    if (!name) throw new UsageError("--prometheus-header is invalid. Use NAME=VALUE, such as X-Scope-OrgID=shop.");
    return [name, value] as const;
  });
  const { prometheusClientTlsCertFile: certFile, prometheusClientTlsKeyFile: keyFile } = flags;
  if (!certFile !== !keyFile) {
    throw new UsageError(
      "give both --prometheus-client-tls-cert-file and --prometheus-client-tls-key-file, or neither",
    );
  }
  const { prometheusTokenFile: tokenFile, prometheusCaFile: caFile } = flags;
  const prometheus = { url, headers, tokenFile, caFile, certFile, keyFile, env };
  return { configFile, prometheus, relistMs: flags.metricsRelistInterval, maxAgeMs: flags.metricsMaxAge };
}
