import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { applyMove, makeRules, parseMove, startPosition } from "../src/mancala/index.js";
import { expectPresentable, hasChromium, openPage, serveApp, SIZES } from "./support/app.js";
import { root } from "./support/cli.js";

const bowl = (page, letter, owner = 0) => page.locator(`[data-pit="${owner}${letter}"]`);
const direction = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}`, "i") });
const status = (page, text) => page.getByRole("status").filter({ hasText: text });
const linkOf = (page) => new URLSearchParams(page.url().split("?")[1]);
const stores = (page) => page.locator(".store .count").allTextContents();

describe.runIf(hasChromium)("the Mancala view", () => {
  it("opens ready to play, in under 150 KB, and previews, hints, scores and undoes a move", async () => {
    const page = await openPage(await serveApp());
    const requested = new Set(["index.html"]);
    page.context().on("request", (request) => requested.add(new URL(request.url()).pathname.slice(1) || "index.html"));
    await page.reload();
    await status(page, "Your move").waitFor();
    await expectPresentable(page, "mancala-start");

    await bowl(page, "h").click();
    expect(await direction(page, "counterclockwise").textContent()).toContain("Lands in your store, move again");
    expect(await direction(page, "clockwise").textContent()).toContain("Lands in their bowl h");
    expect(await page.locator(".landing").count()).toBe(2);
    await direction(page, "counterclockwise").click();
    await status(page, "Your move again").waitFor();
    expect(await stores(page)).toEqual(["0", "1"]);

    await page.getByLabel("Show every move's score").check();
    await page.getByRole("button", { name: "Hint", exact: true }).click();
    await page.locator(".direction .badge").waitFor();
    expect(await page.locator("tbody tr").count()).toBe(14);
    await expectPresentable(page, "mancala-hint");
    await page.locator(".direction", { has: page.locator(".badge") }).click();
    await page.getByRole("button", { name: "Undo" }).click();
    await page.waitForURL(/moves=hl$/);
    await page.getByRole("button", { name: "New game" }).click();
    await status(page, /^Your move\.$/).waitFor();
    await page.goBack();
    await status(page, "Your move again").waitFor();
    await page.getByRole("link", { name: "Mancala" }).click();
    await page.waitForURL(/moves=hl$/);

    expect(requested).toContain("engine.worker.js");
    expect([...requested].filter((name) => /^(mancala2003|kalah)/.test(name))).toEqual([
      expect.stringMatching(/^mancala2003/),
    ]);
    const bytes = [...requested].map((name) => gzipSync(readFileSync(join(root, "dist/web", name))).length);
    expect(bytes.reduce((sum, size) => sum + size)).toBeLessThan(150_000);
  });

  it("plays a whole game against the engine by keyboard, and then marks the mistakes", async () => {
    const page = await openPage(`${await serveApp()}#/mancala?v=1&bowls=5&stones=6&level=4`);
    await status(page, "Your move").waitFor();
    for (let tabs = 0; tabs < 20 && !(await bowl(page, "e").evaluate((e) => e.matches(":focus"))); tabs++) {
      await page.keyboard.press("Tab");
    }
    const focusIsPlayable = () => page.evaluate("document.activeElement.ariaDisabled === 'false'");
    while (!(await status(page, /Your move|wins?,|A draw/).textContent()).match(/wins?,|A draw/)) {
      for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowLeft");
      while (!(await focusIsPlayable())) await page.keyboard.press("ArrowRight");
      const before = page.url();
      await page.keyboard.press("Enter");
      await page.keyboard.press("Enter");
      await page.waitForURL((url) => url.href !== before);
    }
    const rules = makeRules({ bowls: 5, stones: 6 });
    const end = linkOf(page)
      .get("moves")
      .match(/../g)
      .reduce((state, move) => applyMove(rules, state, parseMove(rules, move)), startPosition(rules));
    expect(end.player).toBe(null);
    expect((await stores(page)).map(Number)).toEqual([end.board[1], end.board[0]]);
    await page.getByText(/A dot marks a move/).waitFor();
    const mistake = page.locator(".mistakes button", { hasText: "You:" }).first();
    await mistake.press("Enter");
    await status(page, `${/Move \d+/.exec(await mistake.textContent())[0]} of`).waitFor();
    expect(await page.locator(".mistake").count()).toBe(await page.locator(".mistakes li").count());
    await expectPresentable(page, "mancala-review");
  });

  it("gives a hint once, hands the focus to the next person, and goes Back to a replaced line", async () => {
    const page = await openPage(`${await serveApp()}#/mancala?v=1&bowls=3&stones=1&engine=none`);
    await page.getByRole("button", { name: "Hint", exact: true }).click();
    await status(page, "Hint: sow bowl").waitFor();
    await page.locator(".bowl.chosen").press("Escape");
    await bowl(page, "b").press("Enter");
    await direction(page, "counterclockwise").press("Enter");
    await status(page, "Player 1 to move").waitFor();
    expect(await page.locator(":focus").getAttribute("data-pit")).toMatch(/^1/);

    await page.getByRole("button", { name: "Start", exact: true }).click();
    await status(page, "Move 1 of 1").waitFor();
    await bowl(page, "a").click();
    await direction(page, "counterclockwise").click();
    await page.waitForURL(/moves=al$/);
    await page.goBack();
    await page.waitForURL(/moves=bl&at=0$/);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.getByRole("button", { name: "Switch to the light theme" }).waitFor();
  });

  it("lets two people play other rules by touch, shows the sowing, and opens the same position from its link", async () => {
    const phone = { viewport: SIZES.phone, hasTouch: true, reducedMotion: "no-preference" };
    const page = await openPage(await serveApp(), { ...phone, permissions: ["clipboard-read", "clipboard-write"] });
    await page.getByLabel("Opponent").selectOption({ label: "Another person" });
    await page.getByText("Rules: Mancala2003").tap();
    await page.getByLabel("Preset").selectOption({ label: "Kalah" });
    await page.getByRole("button", { name: "Set up a board with these" }).tap();
    await page.getByText("For programmers").tap();
    await page.getByLabel("list notation").fill("(0 0 ((1 2) (3 4)))");
    expect(await page.getByRole("alert").textContent()).toContain("the board has 2 bowls a row, but the rules have 6");
    await page.getByLabel("list notation").fill("(0 0 ((1 1 1 1 1 1) (7 1 1 1 1 1)))");
    expect(await page.getByLabel("Your bowl 1 from the left").inputValue()).toBe("7");
    await page.goBack();
    await page.getByRole("button", { name: "Start a game" }).tap();

    await page.evaluate(`window.drops = []; new MutationObserver(() => drops.push(document.querySelector(".dropping")?.ariaLabel))
      .observe(document.querySelector(".mancala-board"), { attributes: true, subtree: true })`);
    await bowl(page, "b").tap();
    await bowl(page, "b").tap();
    await status(page, "Player 1 to move").waitFor();
    const drops = [...new Set(await page.evaluate("drops"))].filter(Boolean);
    expect(drops).toEqual([
      "Bowl b, 0 stones",
      "Bowl a, 5 stones",
      "Store, 1 stone",
      "Bowl f, 5 stones",
      "Bowl e, 5 stones",
    ]);
    await expectPresentable(page, "mancala-rules");

    await page.getByRole("button", { name: "Copy link" }).tap();
    await page.getByText("Copied.").waitFor();
    const other = await openPage(await page.evaluate("navigator.clipboard.readText()"));
    await status(other, "Player 1 to move").waitFor();
    expect(await other.locator(".count").allTextContents()).toEqual(await page.locator(".count").allTextContents());
    await other.goto(`${other.url()}zl`);
    expect(await other.getByRole("alert").textContent()).toContain('this link cannot be opened: there is no bowl "z"');
  });
});
