import { describe, expect, it } from "vitest";
import { expectPresentable, hasChromium, openPage, serveApp, SIZES } from "./support/app.js";

const KALAH = "bowls=6&stones=4&directions=counterclockwise";

const bowl = (page, pit) => page.locator(`[data-pit="${pit}"]`);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const status = (page, text) => page.getByRole("status").filter({ hasText: text });
const linkOf = (page) => new URLSearchParams(page.url().split("?")[1]);
const counts = (page) => page.locator(".count").allTextContents();
const selected = (page, label) => page.getByLabel(label).locator("option:checked").textContent();

/** Changes only the address, which does not load the page again. */
const follow = (page, query) => page.goto(new URL(`#/mancala?${query}`, page.url()).href);

describe.runIf(hasChromium)("the Mancala view's controls", () => {
  it("changes the opponent without changing the board or the result, and keeps a picked bowl", async () => {
    const page = await openPage(await serveApp());
    await status(page, "Your move").waitFor();
    const start = await counts(page);
    await page.getByLabel("Opponent").press("ArrowDown");
    await status(page, "press Tab to let the engine move").waitFor();
    await page.keyboard.press("ArrowDown");
    await status(page, "Player 0 to move").waitFor();
    expect(await counts(page)).toEqual(start);
    expect(page.workers()).toEqual([]);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Tab");
    await status(page, "The engine sowed").waitFor();
    expect(await page.locator(".owner bdi").allTextContents()).toEqual(["Engine (player 0)", "You (player 1)"]);

    await button(page, "Hint").click();
    const hinted = /bowl (.)/.exec(await status(page, "Hint: sow").textContent())[1];
    await bowl(page, `1${hinted}`).click();
    expect(await bowl(page, `1${hinted}`).getAttribute("aria-pressed")).toBe("true");
    expect(await page.locator('.direction[aria-disabled="false"]').count()).toBe(2);

    // After the first move, bowl a has nine stones. They make one lap, so the preview's sign lies under the pointer.
    await follow(page, "v=1&bowls=4&engine=none&board=(0 0 ((8 1 1 4) (2 2 2 2)))");
    await bowl(page, "0d").click();
    await page.locator('[data-direction="l"]').click();
    await status(page, "Player 0 to move again").waitFor();
    await bowl(page, "0a").locator(".hollow").hover({ force: true });
    await bowl(page, "0a").locator(".tag").waitFor();
    await page.mouse.down();
    await page.evaluate("new Promise(requestAnimationFrame)");
    await page.mouse.up();
    expect(await bowl(page, "0a").getAttribute("aria-pressed")).toBe("true");

    await follow(page, "v=1&bowls=2&directions=counterclockwise&board=(0 9 ((1 0) (1 1)))&moves=al");
    await status(page, "The engine wins, 11 to 1").waitFor();
    await page.getByLabel("Opponent").selectOption({ label: "The engine; you go second" });
    await page.getByText("This applies when you start a new game").waitFor();
    expect(await page.getByRole("status").textContent()).toContain("The engine wins, 11 to 1");
    await button(page, "New game").click();
    await status(page, /The engine sowed .* Your move/).waitFor();
    expect(linkOf(page).get("engine")).toBe("0");
  });

  it("tells of captures, shares an earlier position, and keeps the game across a reload from another view", async () => {
    const page = await openPage(await serveApp(), {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await status(page, "Your move").waitFor();
    await follow(page, "v=1&bowls=3&board=(0 0 ((0 1 2) (3 0 2)))&engine=none&moves=bl");
    await status(page, "Player 0 captured 4 stones. Player 1 to move.").waitFor();
    await follow(page, "v=1&bowls=3&board=(0 0 ((0 1 2) (3 0 2)))&engine=0&moves=bl");
    await status(page, "The engine sowed bowl b, counterclockwise, capturing 4 stones. Your move.").waitFor();
    expect(await page.locator(".move-list li").textContent()).toMatch(/^1\. Engine b +counterclockwise captured 4$/);
    await page.getByText("How to play").click();
    await expectPresentable(page, "mancala-capture");

    await follow(page, `v=1&${KALAH}&moves=albl`);
    await status(page, "The engine sowed bowl b").waitFor();
    await button(page, "Previous move").click();
    await status(page, "Before move 2 of 2").waitFor();
    const seen = await counts(page);
    await button(page, "Copy link").click();
    await page.getByText("Copied.").waitFor();
    const other = await openPage(await page.evaluate("navigator.clipboard.readText()"));
    await status(other, "Before move 2 of 2").waitFor();
    expect(await counts(other)).toEqual(seen);

    await page.getByRole("link", { name: "Queens" }).click();
    await page.getByRole("heading", { name: "Queens", level: 1 }).waitFor();
    await page.reload();
    await page.getByRole("link", { name: "Mancala" }).click();
    await expect.poll(() => page.getByRole("status").textContent()).toContain("Before move 2 of 2");
    expect(await counts(page)).toEqual(seen);
  });

  it("keeps the form and How to play true to the game, and brings the board into view on a phone", async () => {
    const board = "(0 0 ((0 1 2) (9 0 2)))";
    const page = await openPage(`${await serveApp()}#/mancala?v=1&bowls=3&board=${board}&player=1&engine=0`, {
      viewport: SIZES.phone,
      hasTouch: true,
    });
    const boardTop = async () => (await page.locator(".mancala-board").boundingBox()).y;
    /** Taps with the page scrolled as far down as leaves the control in sight. */
    const expectTapToShowBoard = async (control) => {
      await control.evaluate((element) => element.scrollIntoView());
      expect(await boardTop()).toBeLessThan(0);
      await control.tap();
      await expect.poll(boardTop).toBeGreaterThanOrEqual(0);
    };
    const rulesInWords = () => page.locator(".how-to-play").textContent();
    const startButton = button(page, "Start a game with these");

    await page.getByText("Rules: your own").tap();
    expect(await selected(page, "First move")).toBe("Player 1");
    expect(await selected(page, "Opponent")).toBe("The engine; you go first");
    expect(await rulesInWords()).toMatch(/clockwise or counterclockwise.*you move again.*you capture.*100 moves/);

    await page.getByLabel("Preset").selectOption({ label: "Kalah" });
    await page.getByLabel("Stones a bowl").fill("");
    await page.keyboard.type("1.5");
    await startButton.tap();
    expect(await page.getByRole("alert").textContent()).toBe(
      '“Stones a bowl” must be a whole number from 1 to 24, not "1.5"',
    );

    await follow(page, "v=1");
    await expect.poll(() => selected(page, "First move")).toBe("Player 0");
    await page.getByLabel("First move").selectOption({ label: "Player 1" });
    await page.getByLabel("A last stone in an own empty bowl").selectOption({ label: "Never captures" });
    await page.getByLabel("Ending in your store moves again").uncheck();
    await expectTapToShowBoard(startButton);
    await page.waitForURL(/player=1&engine=0$/);
    expect(await page.getByRole("status").textContent()).toBe("Your move.");
    expect(await selected(page, "Opponent")).toBe("The engine; you go first");
    expect(await rulesInWords()).toMatch(/Nobody moves twice.*There are no captures/);

    // Player 0 could have captured ten stones, but ends the game by sowing the other way.
    await follow(page, "v=1&bowls=2&board=(0 0 ((0 1) (9 1)))&engine=none&moves=br");
    await expectTapToShowBoard(page.locator(".mistakes button").first());
    await expectTapToShowBoard(button(page, "Next move"));
    const arrow = await button(page, "Next move").boundingBox();
    expect(arrow.y + arrow.height).toBeLessThan(SIZES.phone.height);
    await expectTapToShowBoard(page.locator(".move-list li").first());
  });
});
