import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { hasToken } from "../api.ts";
import { hrefOf, withQuery } from "../route.ts";
import { Card } from "./layout.tsx";

/** A target's uptime as an image, and the Markdown that shows it elsewhere. */
export function ReadmeBadge({ historyId, cluster }: { historyId: string; cluster?: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  const image = new URL(withQuery("api/v1/badge.svg", { id: historyId, cluster }), location.href);
  const link = new URL(hrefOf("target", { id: historyId, cluster }), location.href);
  const markdown = `[![uptime](${shareable(image)})](${shareable(link)})`;
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(markdown);
      setOutcome("Copied.");
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      setOutcome("It is selected. Copy it with your keyboard or menu.");
    }
  };
  return (
    <Card title="Badge" aside={!hasToken() && <img src={image.href} alt="Uptime over 30 days" height="20" />}>
      <div class="filters">
        <input ref={field} aria-label="The badge's Markdown" value={markdown} readOnly />
        <button type="button" onClick={copy}>
          Copy
        </button>
      </div>
      <p class="muted">
        <span role="status">{outcome}</span>{" "}
        {hasToken()
          ? "This metrics-api needs a token, which an image cannot send. Serve the badge through a proxy that adds it."
          : "Its readers must be able to reach this address."}
      </p>
    </Card>
  );
}

/** The page's own address may hold a login. */
function shareable({ origin, pathname, search, hash }: URL): string {
  return origin + pathname + search + hash;
}
