import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cleanUp } from "@picket/testkit";
import { programPath } from "@picket/testkit/programs";
import { chromium } from "playwright-core";

/** A headless Chromium that can look up no name, so that it reaches nothing but loopback addresses. */
export async function startBrowser() {
  const browser = await chromium.launch({
    executablePath: await programPath("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  cleanUp(() => browser.close());
  /** `routes` handles the requests to some routes of `/api/v1`, by name, in place of metrics-api. */
  return async (url, { routes = {}, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    cleanUp(() => page.close());
    /** Script errors, breaches of the content security policy, and requests to anywhere else. */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security|Trusted/i.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
    );
    for (const [name, handle] of Object.entries(routes)) {
      await page.route(({ pathname }) => pathname === `/api/v1/${name}`, handle);
    }
    await page.goto(url);
    return {
      page,
      faults,
      text: () => page.locator("main").innerText(),
      /** The text of what has the keyboard's focus. */
      focused: () => page.evaluate(() => document.activeElement.textContent),
      /** How many pixels of the page lie beyond the window's right edge. */
      overflow: () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      /** Makes the page ask again now, as it does when its tab comes into view. */
      refresh: () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))),
      /** Saves a picture if SCREENSHOTS names a folder. */
      async shoot(name) {
        if (!process.env.SCREENSHOTS) return;
        mkdirSync(process.env.SCREENSHOTS, { recursive: true });
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
      },
    };
  };
}

/** A route's handler that changes the real answer, for what would take days or a cluster to come about. */
export const amend = (change) => async (route) => {
  const response = await fetch(route.request().url()).catch(() => undefined);
  if (!response?.ok) return route.fallback();
  const body = await response.json();
  return route.fulfill({ json: { ...body, ...change(body) } });
};

export const refuse = (status, body) => (route) => route.fulfill({ status, body });

export const PHONE = { viewport: { width: 320, height: 640 } };
