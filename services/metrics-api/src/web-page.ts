import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { type PageViewer, VIEWER_META } from "@picket/api";
import { HttpError, type Service, sendText } from "@picket/service";

const FILES = [
  ["/", "index.html", "text/html"],
  ["/page.js", "page.js", "text/javascript"],
  ["/page.css", "page.css", "text/css"],
  ["/page.svg", "page.svg", "image/svg+xml"],
] as const;

/** The page may load nothing from elsewhere, run nothing inline, and never turn text into markup. */
const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");

export function addWebPage({ router }: Service, folder: URL): void {
  for (const [path] of FILES) router.add(path, (_, response) => sendPageFile(response, folder, path));
}

/** Without a `viewer` the page shows everything. Throws HttpError for a path that is none of the page's. */
export async function sendPageFile(
  response: ServerResponse,
  folder: URL,
  path: string,
  viewer?: PageViewer,
): Promise<void> {
  const [, file, type] = FILES.find(([known]) => known === path) ?? [];
  if (!file) throw new HttpError(404, "not found");
  let text = await readFile(new URL(file, folder), "utf8");
  if (viewer && type === "text/html") {
    const meta = `<meta name="${VIEWER_META}" content="${encodeURIComponent(JSON.stringify(viewer))}" />`;
    text = text.replace("</head>", `${meta}</head>`);
  }
  response.setHeader("content-security-policy", POLICY);
  response.setHeader("referrer-policy", "no-referrer");
  response.setHeader("cache-control", "no-cache");
  // The port's guard may have set the status of a refusal.
  sendText(response, response.statusCode, text, type);
}
