import { describe, expect, it } from "vitest";
import { expectPresentable, hasChromium, openPage, serveApp, SIZES } from "./support/app.js";

const cell = (page, x, y) => page.locator(`[data-cell="${x},${y}"]`);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const order = async (page, name) => (await page.getByRole("group", { name }).locator("b").allTextContents()).join(" ");
const says = (page, text) => expect.poll(() => page.locator(".feedback").textContent()).toBe(text);

async function centre(page, x, y) {
  const box = await cell(page, x, y).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function command(page, name, ...values) {
  for (const [i, value] of values.entries()) await page.getByRole("textbox").nth(i).fill(value);
  await button(page, name).click();
}

describe.runIf(hasChromium)("the Queens view", () => {
  it("inserts, moves, finds, removes and undoes by mouse, keyboard and form, and gives each refusal's reason", async () => {
    const page = await openPage(`${await serveApp()}#/queens`);
    await cell(page, 4, 3).click();
    await says(page, "player 2 at (4, 3) may go to any dotted cell");
    expect(await order(page, "By ID")).toBe("1 2 3 4 5 6 7 8");
    expect(await order(page, "By coordinate")).toBe("5 2 8 1 7 3 6 4");
    // Its lines have 9 + 9 + 8 + 5 other cells, five of them taken. Blocking leaves 4 + 4 + 4 + 5.
    expect(await page.locator(".open").count()).toBe(26);
    await page.getByLabel("Players block moves").check();
    await expect.poll(() => page.locator(".open").count()).toBe(17);
    await cell(page, 4, 9).click();
    await says(page, "cannot move player 2: player 8 blocks the way to (4, 9)");
    await expectPresentable(page, "queens-refusal");

    await cell(page, 4, 3).dragTo(cell(page, 6, 3));
    await says(page, "cannot move player 2: (6, 3) is taken by player 7");
    await cell(page, 4, 3).dragTo(cell(page, 1, 6));
    await says(page, "moved: player 2 at (1, 6)");
    expect(await order(page, "By coordinate")).toBe("2 5 8 1 7 3 6 4");

    await cell(page, 1, 1).click();
    await says(page, "inserted player 9 at (1, 1)");
    for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await says(page, "moved: player 9 at (2, 2)");
    await page.keyboard.press("Delete");
    await says(page, "removed player 9");
    expect(await page.evaluate("document.activeElement.ariaLabel")).toBe("(2, 2), empty");
    await button(page, "Undo").click();
    await expect.poll(() => order(page, "By coordinate")).toBe("2 9 5 8 1 7 3 6 4");

    await command(page, "Insert", "9", "7", "7");
    await says(page, "cannot insert player 9: that ID is taken");
    await command(page, "Insert", "1e3");
    await says(page, 'give a whole number for ID, not "1e3"');
    await command(page, "Insert", "9007199254740991");
    await command(page, "Find");
    await says(page, "found player 9007199254740991 at (7, 7)");
    await page.getByLabel("Board size").selectOption("7 × 7");
    await says(page, "the board is 7 × 7; 3 players fell off, until you undo or enlarge it");
    await page.getByLabel("Board size").selectOption("16 × 16");
    await expectPresentable(page, "queens-large");

    // Typing 12 passes through 1 × 1.
    const queens = await order(page, "By coordinate");
    expect(queens.split(" ")).toHaveLength(10);
    for (const size of ["1 × 1", "12 × 12"]) await page.getByLabel("Board size").selectOption(size);
    await says(page, "the board is 12 × 12");
    expect(await order(page, "By coordinate")).toBe(queens);

    await page.reload();
    await cell(page, 12, 12).waitFor();
    expect(await order(page, "By coordinate")).toBe(queens);
    expect(await page.getByRole("textbox").first().inputValue()).toBe("9007199254740991");
    await button(page, "Undo").click();
    await cell(page, 12, 12).waitFor({ state: "detached" });
  });

  it("survives a damaged or full store, keeps each view's address, and lets the theme follow the system again", async () => {
    const page = await openPage(`${await serveApp()}#/bdd/tictactoe`);
    await page.getByRole("link", { name: "Queens" }).click();
    await cell(page, 1, 1).waitFor();
    await button(page, "Switch to the dark theme").click();
    for (const damaged of ["{", '[{"size":1e9,"blocking":false,"players":[]}]']) {
      await page.evaluate((text) => sessionStorage.setItem("abax/v1/queens history", text), damaged);
      await page.reload();
      await cell(page, 1, 1).waitFor();
      expect(await order(page, "By ID")).toBe("1 2 3 4 5 6 7 8");
    }
    expect(await page.getByRole("link", { name: "BDD" }).getAttribute("href")).toBe("#/bdd/tictactoe");

    const scheme = () => page.evaluate("getComputedStyle(document.documentElement).colorScheme");
    expect(await scheme()).toBe("dark");
    await button(page, "Follow the system's theme").click();
    await expect.poll(scheme).toBe("light dark");
    expect(await page.evaluate("localStorage.length")).toBe(0);

    const isDropRefused = await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([""], "notes.txt"));
      return !document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    expect(isDropRefused).toBe(true);

    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await cell(page, 1, 1).click();
    await page.getByRole("link", { name: "Sums" }).click();
    await page.getByRole("heading", { name: "Best run" }).waitFor();
    await page.getByRole("link", { name: "Queens" }).click();
    await expect.poll(() => order(page, "By ID")).toBe("1 2 3 4 5 6 7 8 9");
  });

  it("lets a finger drag a queen", async () => {
    const page = await openPage(`${await serveApp()}#/queens`, { viewport: SIZES.phone, hasTouch: true });
    const [from, to] = [await centre(page, 5, 7), await centre(page, 5, 1)];
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    await touch("touchMove", to);
    await touch("touchEnd");
    await says(page, "moved: player 1 at (5, 1)");
  });
});
