import { describeReason, formatMilliseconds } from "@picket/api";
import { formatSamples } from "@picket/exposition";
import type { OnceResult } from "@picket/prober/once";
import { formatTable, printable } from "./table.ts";

const BAR_WIDTH = 40;
const DAY_MS = 86_400_000;
const HEADINGS = { success: "OK", failure: "FAILED", not_measured: "NOT MEASURED", rejected: "REJECTED" } as const;

/** What `picket probe` prints. */
export function formatProbe(result: OnceResult, output: "text" | "json" | "prometheus", nowMs: number): string {
  if (output === "prometheus") return formatSamples(result.samples);
  const { target, module, verdict, reason, detail, excerpt, durationMs, phases, certificate, samples } = result;
  if (output === "json") {
    const metrics = samples.map(({ series: { name, labels }, value }) => ({ name, labels, value }));
    const success = verdict === "success";
    return `${JSON.stringify({ target, module, verdict, success, reason, detail, excerpt, durationMs, phases, certificate, metrics }, null, 2)}\n`;
  }
  const heading = `${HEADINGS[verdict]}  ${printable(target)}  (${printable(module)}, ${formatMilliseconds(durationMs)})\n`;
  const why = reason && `${printable(describeReason({ reason, detail }))}\n`;
  const response = excerpt ? `response: ${printable(excerpt)}\n` : "";
  return [heading + why + response, formatTable(waterfall(result)), formatTable(facts(result, nowMs))]
    .filter(Boolean)
    .join("\n");
}

function waterfall({ phases, durationMs: totalMs }: OnceResult): string[][] {
  const column = (ms: number): number => Math.round((ms / (totalMs || 1)) * BAR_WIDTH);
  const width = Math.max(...phases.map(({ durationMs }) => formatMilliseconds(durationMs).length));
  return phases.map(({ phase, startMs, durationMs }) => {
    const start = Math.min(column(startMs), BAR_WIDTH - 1);
    const bar = "·".repeat(start) + "█".repeat(Math.max(1, column(startMs + durationMs) - start));
    return [phase, formatMilliseconds(durationMs).padStart(width), bar.padEnd(BAR_WIDTH, "·")];
  });
}

function facts({ samples, summary, certificate }: OnceResult, nowMs: number): string[][] {
  const sample = (name: string): OnceResult["samples"][number] | undefined =>
    samples.find(({ series }) => series.name === name);
  const rows: [string, string | number | undefined][] = [
    ...summary,
    ["protocol", sample("probe_tls_version_info")?.series.labels.version],
    ["cipher", sample("probe_tls_cipher_info")?.series.labels.cipher],
  ];
  if (certificate) {
    const leftMs = certificate.notAfter.getTime() - nowMs;
    const days = new Intl.RelativeTimeFormat("en").format(Math.trunc(leftMs / DAY_MS), "day");
    rows.push(
      ["certificate", certificate.subject || "(no subject)"],
      ["issuer", certificate.issuer],
      ["names", certificate.names.join(", ")],
      [leftMs < 0 ? "expired" : "expires", `${certificate.notAfter.toISOString().replace(".000", "")} (${days})`],
      ["sha256", certificate.fingerprintSha256],
    );
  }
  return rows.flatMap(([label, text]) => (text ? [[label, `${text}`]] : []));
}
