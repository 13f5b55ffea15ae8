/** The browser app under `abax serve`, in the system's Chromium. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.js";
import { main } from "./cli.js";

export { hasChromium } from "./chromium.js";
export const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 740 } };

/** Runs `abax serve` until the test ends, and returns its URL. */
export async function serveApp(...args) {
  const child = spawn(process.execPath, [main, "serve", ...args, "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  return JSON.parse((await once(child.stdout, "data"))[0]).url;
}

/** Opens a page with its animations off. An uncaught error in it, or a request to another site, fails the test. */
export async function openPage(url, options = {}) {
  const browser = await launchChromium();
  const context = await browser.newContext({ viewport: SIZES.desktop, reducedMotion: "reduce", ...options });
  const faults = [];
  context.on("weberror", (failure) => faults.push(failure.error().stack));
  context.on("request", (request) => {
    const { protocol, host } = new URL(request.url());
    if (protocol.startsWith("http") && host !== new URL(url).host) faults.push(`a request for ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  await page.goto(url);
  return page;
}

/**
 * Checks the page as it is now with axe, and that nothing sticks out sideways: light on a desktop and dark on a phone.
 * With ABAX_SCREENSHOTS=FOLDER it checks the other two pairs as well, and saves a picture of each.
 */
export async function expectPresentable(page, name) {
  const folder = process.env.ABAX_SCREENSHOTS;
  const looks = ["phone dark", ...(folder ? ["phone light", "desktop dark"] : []), "desktop light"];
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const [size, colorScheme] of looks.map((look) => look.split(" "))) {
    await page.setViewportSize(SIZES[size]);
    await page.emulateMedia({ colorScheme });
    if (folder) {
      mkdirSync(folder, { recursive: true });
      await page.screenshot({ path: join(folder, `${name}-${size}-${colorScheme}.png`), fullPage: true });
    }
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `${name} on a ${size}, ${colorScheme}`).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(SIZES[size].width);
  }
}
