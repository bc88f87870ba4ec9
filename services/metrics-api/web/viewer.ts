import { type PageViewer, VIEWER_META } from "@picket/api";

const WHOLE_PAGE: PageViewer = { everything: true, incidents: true, healthChecks: true };

/** Who is looking. `picket open` says so in the page's head, and metrics-api's own port shows everything. */
export function viewer(): PageViewer {
  const text = document.querySelector<HTMLMetaElement>(`meta[name=${VIEWER_META}]`)?.content;
  return text ? JSON.parse(decodeURIComponent(text)) : WHOLE_PAGE;
}
