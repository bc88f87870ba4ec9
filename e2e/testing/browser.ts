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
  return async (url, options = {}) => {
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
    await page.goto(url);
    return {
      page,
      faults,
      text: () => page.locator("main").innerText(),
      /** Saves a picture if SCREENSHOTS names a folder. */
      async shoot(name) {
        if (!process.env.SCREENSHOTS) return;
        mkdirSync(process.env.SCREENSHOTS, { recursive: true });
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
      },
    };
  };
}
