import { describe, expect, it } from "vitest";
import { readNumbers } from "../src/maxsum/read/numbers.js";
import { expectPresentable, hasChromium, openPage, serveApp } from "./support/app.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const answer = (page) => page.locator('.answer[aria-busy="false"]');
const marked = (page) => answer(page).locator("mark").allTextContents();
const verdict = (page) => answer(page).getByRole("status").textContent();

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.getByRole("textbox", { name: "Numbers" }).press("Control+a");
  await page.evaluate(() => {
    const section = document.querySelector(".answer");
    globalThis.reread = new Promise((resolve) => {
      new MutationObserver(() => section.ariaBusy === "false" && resolve()).observe(section, { attributes: true });
    });
  });
  await page.keyboard.press("Control+v");
  await page.evaluate("reread");
}

const PASTED = [
  ["Profit\r\n−1.5\r\n0.1\r\n0.2\r\n\r\n-4\r\n", "0.3"],
  ["4\t-3\t5\t-9\r\n", "6"],
  ["[2; -1; 2]", "3"],
  ['Monat;Gewinn\nMär;"1.200,50"\nApr;-0,5\nMai;2\nSumme;1202', "1202"],
  ["-3 -1 -2", "0"],
];

describe.runIf(hasChromium)("the Sums view", () => {
  it("marks the best run of what is pasted, reading it as the command does", async () => {
    const page = await openPage(`${await serveApp()}#/sums`, { permissions: ["clipboard-read", "clipboard-write"] });
    expect(await verdict(page)).toBe("Sum 11 From number 3 to number 9, of 16 numbers.");
    expect(await marked(page)).toEqual(["4", "−3", "5", "−2", "−1", "2", "6"]);
    expect(await page.locator(".bar.best").count()).toBe(7);
    await page.getByRole("cell", { name: String((16 * 17 * 18) / 6) }).waitFor();

    for (const [text, sum] of PASTED) {
      await paste(page, text);
      expect(await answer(page).locator("strong").textContent()).toBe(`Sum ${sum}`);
      expect(await page.locator(".warning").allTextContents()).toEqual((await readNumbers([text])).warnings);
    }
    expect(await marked(page)).toEqual([]);
    await paste(page, "1\n2\n3x\n4");
    expect(await page.getByRole("alert").textContent()).toBe('line 3: "3x" is not a number');
    await paste(page, "in\tout\n1\t5\n2\t-9\n3\t4");
    expect(await page.getByRole("alert").textContent()).toContain("choose one with the Column field");
    await page.getByLabel("Column").fill("out");
    await page.getByText("Number 1, of 3 numbers.").waitFor();
    await button(page, "Clear").click();
    await page.getByText("There are no numbers yet").waitFor();

    const million = Array.from({ length: 1e6 }, (_, i) => (i >= 700_000 && i < 700_003 ? 9 : -1 - (i % 7)));
    await paste(page, `Profit\r\n${million.join("\r\n")}`);
    expect(await verdict(page)).toContain("Sum 27 From number 700,001 to number 700,003, of 1,000,000 numbers.");
    expect(await marked(page)).toEqual(["9", "9", "9"]);
    await page.getByRole("cell", { name: "1,000,000" }).waitFor();
    expect(await page.getByText("skipped: too slow").count()).toBe(2);
    await expectPresentable(page, "sums-million");
    await paste(page, "1 2");
    expect(await marked(page)).toEqual(["1", "2"]);
  });

  it("replaces the example by the first paste, and adds later ones at the caret", async () => {
    const page = await openPage(`${await serveApp()}#/sums`, { permissions: ["clipboard-read", "clipboard-write"] });
    const box = page.getByRole("textbox", { name: "Numbers" });
    await page.evaluate(() => navigator.clipboard.writeText("400 -3 "));
    await box.press("Control+End");
    await box.press("Control+v");
    expect(await box.inputValue()).toBe("400 -3 ");
    await box.press("Control+v");
    expect(await box.inputValue()).toBe("400 -3 400 -3 ");
  });

  it("takes a decimal mark and a non-empty run, and keeps large numbers apart", async () => {
    const page = await openPage(`${await serveApp()}#/sums`);
    const box = page.getByRole("textbox", { name: "Numbers" });
    await box.fill("Profit\n1.200\n-300\n2.500");
    await page.getByText("or 1200 (Decimal mark: comma)").waitFor();
    await page.getByLabel("Decimal mark").selectOption("comma");
    await page.getByText("Sum 3400").waitFor();
    await page.reload();
    await page.getByText("Sum 3400").waitFor();

    await box.fill("Firm;2023\nShell;5\nTotal;3");
    await page.getByText("a heading (Header: yes)").waitFor();
    await page.getByLabel("Header").selectOption("yes");
    await page.getByText("data (Totals: keep)").waitFor();
    await page.getByLabel("Totals").selectOption("keep");
    await page.getByText("Sum 8").waitFor();

    await box.fill("-2 -3 -1 -5");
    await page.getByText("The best run is empty").waitFor();
    await page.getByLabel("At least one number in the run").check();
    await page.getByText("Sum −1 Number 3, of 4 numbers.").waitFor();
    await page.getByRole("cell", { name: "−1", exact: true }).nth(3).waitFor();

    await box.fill("888888888888888 -444444444444444 ".repeat(6));
    await page.getByText("of 12 numbers").waitFor();
    const overflows = (cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length;
    expect(await page.locator(".numbers li").evaluateAll(overflows)).toBe(0);
  });

  it("stops a study, runs one, and only then loads the charts", async () => {
    const page = await openPage(`${await serveApp()}#/sums`);
    await button(page, "Run the study").click();
    await page.locator('progress:not([value="0"])').waitFor();
    await button(page, "Stop").click();
    await page.getByText("Stopped.").waitFor();
    expect(page.workers().filter((worker) => worker.url().includes("plots"))).toEqual([]);

    await page.getByLabel("Largest n").selectOption("128");
    await button(page, "Run the study").click();
    await page.locator(".plot .wide svg").nth(1).waitFor();
    const row = (name) => page.getByRole("group", { name }).locator("tbody tr").nth(4).locator("td").allTextContents();
    expect(await row("Additions per call")).toEqual(["357,760", "8,256", "1,023", "128"]);
    for (const time of await row("Running time per call")) expect(time).toMatch(/^[1-9][\d.]* [nµm]s$/);
    await expectPresentable(page, "sums-study");
    const times = await row("Running time per call");
    await page.reload();
    await expect.poll(() => row("Running time per call")).toEqual(times);
  });
});
