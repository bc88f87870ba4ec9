import { shorten, targetLines } from "../notices.ts";
import type { ReceiverFormat } from "./format.ts";

const MAX_SECTION_LENGTH = 3000;
const TARGETS_SHOWN = 10;
const MAX_LINE_LENGTH = 280;

/** Slack takes one message a second. Its `plain_text` has no markup, so a target's text can mention nobody. */
export const slack: ReceiverFormat = {
  spacingMs: 1100,
  bodyOf([notice]) {
    const { summary, details, severity, link, endMs } = notice;
    const sign = endMs ? "🟢" : ({ critical: "🔴", warning: "🟠" }[severity] ?? "🔵");
    const title = `${sign} ${escapeText(summary)}`;
    const paragraphs = [details, targetLines(notice, TARGETS_SHOWN)]
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.map((line) => `• ${shorten(escapeText(line), MAX_LINE_LENGTH)}`).join("\n"));
    const sections = [title, ...paragraphs].map((text) => ({
      type: "section",
      text: { type: "plain_text", text: shorten(text, MAX_SECTION_LENGTH), emoji: false },
    }));
    const opener = {
      type: "section",
      text: { type: "mrkdwn", text: `<${escapeText(link)}|Open in Picket>`, verbatim: true },
    };
    return { text: title, mrkdwn: false, unfurl_links: false, unfurl_media: false, blocks: [...sections, opener] };
  },
};

function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
