/**
 * The main path of each view, in Firefox. The other tests of the app go further, in Chromium. Puppeteer drives it,
 * because Playwright needs a build of Firefox of its own.
 */
import { join } from "node:path";
import { launch } from "puppeteer-core";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { findProgram } from "../src/arena/process/find-program.js";
import { serveApp, SIZES } from "./support/app.js";
import { root } from "./support/cli.js";
import { hasProgram } from "./support/programs.js";

let browser;
afterAll(async () => (await browser)?.close());

async function open(hash, ...args) {
  browser ??= launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr"),
    defaultViewport: SIZES.desktop,
  });
  const page = await (await browser).newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(60_000);
  await page.goto((await serveApp(...args)) + hash);
  return page;
}

const click = (page, selector) => page.locator(selector).click();
const textsOf = (page, selector) =>
  page.$$eval(selector, (elements) => elements.map((each) => each.textContent).join("|"));
const shows = (page, selector, text) => expect.poll(() => textsOf(page, selector)).toMatch(text);

describe.runIf(hasProgram("firefox-esr", "firefox-esr"))("in Firefox", () => {
  it("the engine answers a move of Mancala, and the game survives a reload", async () => {
    const page = await open("#/mancala");
    await shows(page, "[role=status]", "Your move");
    await click(page, '[data-pit="0c"]');
    await click(page, "button.direction:enabled");
    await expect.poll(() => page.evaluate("location.hash")).toMatch(/moves=c[lr].?[a-h][lr]/);
    await shows(page, "[role=status]", "Your move");
    const counts = await textsOf(page, ".count");
    await page.reload();
    await shows(page, ".count", counts);
  });

  it("the solver proves the scores of a real board", async () => {
    const rules = "bowls=6&stones=4&directions=counterclockwise";
    const page = await open(`#/mancala?v=3&${rules}&board=(8 8 ((2 5 0 3 1 5) (3 0 4 2 6 1)))&player=1&engine=advice`);
    await shows(page, ".legend", "All are exact");
  });

  it("a BDD is built and sifted, a queen is moved, and a best sum is found", async () => {
    const page = await open("#/bdd");
    await shows(page, ".figure", /^37/);
    await click(page, "button:enabled::-p-text(Sift)");
    await shows(page, "[role=status]", "14 → 6 nodes");

    await click(page, "a::-p-text(Queens)");
    await click(page, '[data-cell="4,3"]');
    await click(page, '[data-cell="1,6"]');
    await shows(page, ".feedback", "moved: player 2 at (1, 6)");

    await click(page, "a::-p-text(Sums)");
    await page.locator("textarea").fill("400 -3 500 -900");
    await shows(page, ".answer", "897");
  });

  it("a league's standings lead to a replay", async () => {
    const page = await open("", join(root, "test/samples/league-v1"));
    await shows(page, "main", "6 entrants · 20 games");
    await click(page, "a::-p-text(Games)");
    await click(page, "a.game-number");
    await shows(page, "h1, h2, h3", /wins|draw/);
  });
});
