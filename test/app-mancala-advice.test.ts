import { describe, expect, it } from "vitest";
import { applyMove, legalMoves, makeRules, parseBoard, solve } from "../src/mancala/index.js";
import { expectPresentable, hasChromium, openPage, serveApp, SIZES } from "./support/app.js";

const KALAH = "bowls=6&stones=4&directions=counterclockwise";

const bowl = (page, pit) => page.locator(`[data-pit="${pit}"]`);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const status = (page, text) => page.getByRole("status").filter({ hasText: text });
const linkOf = (page) => new URLSearchParams(page.url().split("?")[1]);
const follow = (page, hash) => page.goto(new URL(hash, page.url()).href);

/** What the elements show, in the order in which they lie on the screen from left to right. */
const leftToRight = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements
      .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
      .map((element) => element.value ?? element.dataset.score ?? element.textContent)
      .join(" "),
  );

/** The final lead of player 1, by plain minimax, which shares nothing with the solver but the rules. */
function minimax(rules, state) {
  if (state.player === null) return state.board[1] - state.board[0];
  const values = legalMoves(rules, state).map((move) => minimax(rules, applyMove(rules, state, move)));
  return state.player === 1 ? Math.max(...values) : Math.min(...values);
}

describe.runIf(hasChromium)("advice on a real board", () => {
  it("takes the stones as the player sees them, keeps them across a reload, and follows both sides' moves", async () => {
    const page = await openPage(await serveApp());
    await page.getByText("Ordinary Mancala is called Kalah").waitFor();
    await button(page, "Advice on a real board").click();
    await status(page, "48 stones in all, a full set").waitFor();
    await page.locator(".far .store .hollow").click();
    await page.keyboard.type("19 1 0 0 2 0 1 0 2 0 0 1 1 x");
    expect(await page.getByRole("alert").textContent()).toBe('"x" is not a number of stones');
    await page.getByLabel(/^Your store/).fill("20");
    await status(page, "47 stones in all: 1 fewer than a full set of 48").waitFor();
    await page.getByLabel(/^Your store/).fill("21");
    await page.getByLabel("Game").selectOption({ label: "Mancala2003" });
    await page.reload();
    await page.getByLabel("Game").selectOption({ label: "Kalah" });
    expect(await leftToRight(page, ".near .bowl input")).toBe("0 2 0 0 1 1");
    expect(await leftToRight(page, ".store input")).toBe("19 21");
    await expectPresentable(page, "mancala-setup");

    await button(page, "Get advice").click();
    await page.getByText("All are exact").waitFor();
    expect(await leftToRight(page, ".far .bowl .count")).toBe("1 0 0 2 0 1");
    expect(await leftToRight(page, ".near .bowl .count")).toBe("0 2 0 0 1 1");
    const rules = makeRules("kalah");
    const position = { board: parseBoard("(19 21 ((1 0 0 2 0 1) (0 2 0 0 1 1)))"), player: 1, quietMoves: 0 };
    const values = [..."eba"].map((letter) => minimax(rules, applyMove(rules, position, [letter, "l"])));
    const shown = await leftToRight(page, "[data-score]");
    expect(shown.replaceAll("−", "-").split(" ").map(Number)).toEqual(values);
    await status(page, `With best play, you win by ${Math.max(...values)}.`).waitFor();

    await button(page, "New game").click();
    await page.goBack();
    await expect.poll(() => leftToRight(page, ".near .bowl .count")).toBe("0 2 0 0 1 1");

    await bowl(page, "1e").click();
    await status(page, "Enter your opponent's move").waitFor();
    await bowl(page, "0a").hover();
    await page.getByText("Lands in their store, they move again").waitFor();
    await bowl(page, "0a").click();
    await status(page, "Enter your opponent's next move").waitFor();
    await button(page, "Correct the stones").click();
    expect(await page.getByLabel("Opponent's store").inputValue()).toBe("20");
    await page.getByRole("link", { name: "Cancel" }).click();
    await status(page, "Enter your opponent's next move").waitFor();

    await button(page, "New game").click();
    await expect.poll(() => leftToRight(page, ".near .bowl .count")).toBe("4 4 4 4 4 4");
    await page.goBack();
    await page.getByText("Rules: Kalah").click();
    await page.getByLabel("Preset").selectOption({ label: "Mancala2003" });
    await button(page, "Start a game with these").click();
    await expect.poll(() => leftToRight(page, ".near .bowl .count")).toBe("8 8 8 8 8 8 8 8");
    await page.getByText("These rules have exact scores only near the end").waitFor();
    expect(await leftToRight(page, "[data-score]")).toMatch(/^(≈\S+ ?){8}$/);
  });

  it("shows estimates as such until the solver has proved them, and keeps them if it cannot run", async () => {
    const link = `#/mancala?v=3&${KALAH}&board=(8 8 ((2 5 0 3 1 5) (3 0 4 2 6 1)))&player=1&engine=advice`;
    const page = await openPage(await serveApp());
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.context().route("**/solver.worker.js", (route) => held.then(() => route.continue()));
    await follow(page, link);
    await status(page, /Sow bowl .*Estimate: /).waitFor();
    expect(await leftToRight(page, "[data-score]")).toMatch(/^(≈\S+ ?){5}$/);
    await expectPresentable(page, "mancala-estimates");
    release();
    await page.getByText("All are exact").waitFor();
    expect(await page.evaluate("crossOriginIsolated")).toBe(false);
    const rules = makeRules("kalah");
    const position = { board: parseBoard(linkOf(page).get("board")), player: 1, quietMoves: 0 };
    const values = [..."fdcba"].map((letter) => {
      const next = applyMove(rules, position, [letter, "l"]);
      return (next.player === 1 ? 1 : -1) * solve(rules, next).value + 0;
    });
    const shown = await leftToRight(page, "[data-score]");
    expect(shown.replaceAll("−", "-").split(" ").map(Number)).toEqual(values);
    await expectPresentable(page, "mancala-exact");

    // The solver takes no account of a stall, which these rules could reach.
    await follow(page, `${link}&quietLimit=50`);
    await page.getByText("These rules have exact scores only near the end").waitFor();

    await page.context().route("**/solver.worker.js", (route) => route.abort());
    await follow(page, link);
    await page.reload();
    await page.getByText("This position could not be worked out exactly").waitFor();
    await status(page, "Estimate: ").waitFor();
  });

  it("gives a hint with its margin, which Enter plays", async () => {
    const page = await openPage(`${await serveApp()}#/mancala?v=3&engine=none`);
    await button(page, "Hint").press("Enter");
    for (const played of [1, 2]) {
      const hint = await status(page, /Hint: .* Estimate: (about level|player . wins by about \d+)/).textContent();
      const [, letter, direction] = /bowl (.), (\w+)/.exec(hint);
      await page.keyboard.press("Enter");
      await page.waitForURL(new RegExp(`moves=(..){${played - 1}}${letter}${direction === "clockwise" ? "r" : "l"}$`));
      await page.keyboard.press("h");
    }
  });

  it("keeps rules that were not started, names a wrong setting by its label, and takes #/Mancala", async () => {
    const page = await openPage(`${await serveApp()}#/Mancala`);
    await page.getByLabel("Opponent").selectOption({ label: "Another person" });
    await bowl(page, "0h").click();
    await page.locator('[data-direction="l"]').click();
    await page.getByText("Rules: Mancala2003").click();
    await page.getByLabel("Preset").selectOption({ label: "Avalanche" });
    await page.getByLabel("Moves without scoring").fill("0");
    await page.reload();
    await status(page, "Player 0 to move again").waitFor();
    expect(await page.getByLabel("(relay)").isChecked()).toBe(true);
    await button(page, "Start a game with these").click();
    expect(await page.getByRole("alert").textContent()).toBe(
      '“Moves without scoring until a stall” must be a positive whole number, not "0"',
    );

    await follow(page, "#/MANCALA?v=3&engine=none&moves=al");
    await status(page, "Player 1 to move").waitFor();
    await follow(page, "#/Queens");
    await page.getByRole("heading", { name: "Queens", level: 1 }).waitFor();
  });

  it("has the board and its direction buttons on the first screen of a phone, however it is held", async () => {
    const page = await openPage(await serveApp(), { hasTouch: true });
    const viewports = [{ width: 667, height: 375 }, { width: 844, height: 340 }, SIZES.phone];
    for (const [viewport, rules] of viewports.flatMap((size) => [
      [size, ""],
      [size, KALAH],
    ])) {
      await page.setViewportSize(viewport);
      await follow(page, `#/mancala?v=3&${rules}`);
      await bowl(page, "0c").tap();
      await page.evaluate("scrollTo(0, 0)");
      for (const part of await page.locator(".direction, .mancala-board").all()) {
        const { x, y, width, height } = await part.boundingBox();
        expect(x + width).toBeLessThanOrEqual(viewport.width);
        expect(y + height).toBeLessThanOrEqual(viewport.height);
      }
    }
  });

  it("shows each lap of Avalanche, and the engine answers", async () => {
    const page = await openPage(await serveApp(), { reducedMotion: "no-preference" });
    await page.getByText("Rules: Mancala2003").click();
    await page.getByLabel("Preset").selectOption({ label: "Avalanche" });
    await button(page, "Start a game with these").click();
    await page.waitForURL(/relay=true/);
    expect(await page.locator(".how-to-play").textContent()).toContain("pick them all up and sow on");
    await bowl(page, "0a").hover();
    await page.getByText("Lands in your store after 3 laps, move again").waitFor();

    await page.evaluate(`window.laps = []; new MutationObserver(() => laps.push(document.querySelector(".origin:has(.tag)")?.textContent))
      .observe(document.querySelector(".mancala-board"), { attributes: true, subtree: true })`);
    await bowl(page, "0a").click();
    await status(page, "Your move again").waitFor();
    // Each sign is followed by the count of its bowl, which has just been emptied.
    expect([...new Set(await page.evaluate("laps"))].filter(Boolean)).toEqual(["Lap 10", "Lap 20", "Lap 30"]);
    expect(await leftToRight(page, ".near .bowl .count")).toBe("5 0 5 5 5 1");

    await page.emulateMedia({ reducedMotion: "reduce" });
    await follow(page, page.url().replace("moves=al", "moves=cl"));
    await status(page, "The engine sowed").waitFor();
  });
});
