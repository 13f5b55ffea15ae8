import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Random } from "../src/common/random.js";
import { expectPresentable, hasChromium, openPage, serveApp } from "./support/app.js";
import { root } from "./support/cli.js";

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const status = (page, text) => page.getByRole("status").filter({ hasText: text }).first().waitFor();
const alert = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
const drawn = (page) => page.locator('.results[aria-busy="false"] .picture[aria-busy="false"]').waitFor();
const order = async (page) => (await page.locator(".grip").allTextContents()).join(" ");
const choose = (page, name, text) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const example = (name) => readFileSync(new URL(`../examples/${name}`, import.meta.url), "utf8");

/** A number as `text` gives a file of that many bytes. */
async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([typeof text === "number" ? new Uint8Array(text) : text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

/** The sums that overlap another sum or another node, or that are cut off by the drawing's edge. */
function overprintedSums(svg) {
  const box = (element) => element.getBoundingClientRect();
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const marks = [...svg.querySelectorAll(".sum, .node circle")];
  const isCovered = (sum) => marks.some((mark) => mark.parentNode !== sum.parentNode && overlap(box(sum), box(mark)));
  return [...svg.querySelectorAll(".sum")]
    .filter((sum) => isCovered(sum) || box(sum).right > box(svg).right)
    .map((sum) => sum.textContent);
}

describe.runIf(hasChromium)("the BDD view", () => {
  it("draws an expression, reorders it and steps through its count", async () => {
    const page = await openPage(`${await serveApp()}#/bdd`);
    await drawn(page);
    expect(await page.locator(".figure").textContent()).toBe("37");
    expect(await page.locator(".node").count()).toBe(14 + 2);

    await button(page, "Next step").click();
    await button(page, "Next step").click();
    await status(page, "x4 = 1 leads to terminal 1, worth 1, skipping x5: 1 × 2¹ = 2.");
    expect(await page.locator(".factor").allTextContents()).toContain("×2");
    expect(await page.locator(".skipped").allTextContents()).toEqual(["x5"]);
    await expectPresentable(page, "bdd-step");
    await button(page, "End").click();
    await status(page, "Solutions in all: 37.");

    await button(page, "Move x3 up").press("Enter");
    await page.keyboard.press("ArrowUp");
    await status(page, "Moved x3 to level 2");
    await status(page, "→ 8 nodes");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Move x3 up");
    await page.locator(".grip", { hasText: "x0" }).dragTo(page.locator(".grip", { hasText: "x5" }));
    await status(page, "Moved x0 to level 6");
    expect(await order(page)).toBe("x3 x1 x2 x4 x5 x0");
    await button(page, "Sift").click();
    await status(page, "14 → 6 nodes");
    const sifted = await order(page);
    await page.getByLabel("Expression").fill("half & typed");
    await page.reload();
    await status(page, /^6 nodes/);
    expect(await order(page)).toBe(sifted);
    expect(await page.getByLabel("Expression").inputValue()).toBe("half & typed");

    const field = page.getByLabel("Expression");
    await field.fill("a & (b |");
    await field.press("Enter");
    await alert(page, "the expression ends where a name should come");
    expect(await field.inputValue()).toBe("a & (b |");
    await field.fill('"<b>x</b>" | !"<b>x</b>"');
    await field.press("Enter");
    await status(page, "0 nodes");
    await drawn(page);
    expect(await page.locator(".levels span").first().textContent()).toBe("<b>x</b>");

    await field.fill("a0 & b0 | a1 & b1 | a2 & b2 | a3 & b3");
    await field.press("Enter");
    await status(page, "30 nodes");
    await drawn(page);
    expect(await page.locator(".edge").count()).toBe(2 * 30);
    // Each of the 15 b nodes has an edge to 1. The 4 that are the last hope, and one a3 node, have an edge to 0.
    expect(await page.locator(".stub").count()).toBe(15 + 4 + 1);

    await button(page, "Ten pairs").click();
    await page.getByText("The diagram has 2,046 nodes").waitFor();
    await status(page, (4 ** 10 - 3 ** 10).toLocaleString("en-US"));
  });

  it("counts a feature model, a circuit and a binary DDDMP file", async () => {
    const page = await openPage(`${await serveApp()}#/bdd`);
    await drawn(page);
    for (const [path, count] of [
      ["examples/bicycle.uvl", "6"],
      ["examples/adder.aag", "4"],
      ["test/samples/bdd/binary.dddmp", "1"],
    ]) {
      await page.locator("input[type=file]").setInputFiles(join(root, path));
      await page.locator(".subject", { hasText: basename(path) }).waitFor();
      await drawn(page);
      expect(await page.locator(".figure").first().textContent()).toBe(count);
    }
  });

  it("opens a fault tree with two top events on the first of them", async () => {
    const page = await openPage(`${await serveApp()}#/bdd`);
    await drawn(page);
    const tree = `<opsa-mef>
      <define-gate name="no-fans"><and><event name="left"/><event name="right"/></and></define-gate>
      <define-gate name="overheats"><or><gate name="no-fans"/><event name="dust"/></or></define-gate>
      <define-gate name="silent"><and><gate name="no-fans"/><not><event name="dust"/></not></and></define-gate>
      <define-basic-event name="dust"><float value="0.25"/></define-basic-event>
      <define-CCF-group name="fans" model="beta-factor">
        <members><basic-event name="left"/><basic-event name="right"/></members>
        <distribution><float value="0.5"/></distribution><factor><float value="0.2"/></factor>
      </define-CCF-group>
    </opsa-mef>`;
    await choose(page, "two-tops.xml", tree);
    await page.getByText("the model has 2 top events").waitFor();
    await drawn(page);
    const gate = page.getByLabel("Gate");
    expect(await gate.locator("option:checked").textContent()).toBe("overheats (top event)");
    // Both fans fail with probability 0.1 + 0.9 × 0.4² = 0.244.
    expect(await page.locator(".figure").allTextContents()).toEqual(["13", "0.433", "3"]);
    await expectPresentable(page, "bdd-two-tops");

    await gate.selectOption("silent (top event)");
    await page.getByText("the tree is not coherent").waitFor();
    expect(await page.locator(".figure").allTextContents()).toEqual(["5", "0.183", "2"]);
  });

  it("counts CNF files, copies a long count, and stops a hopeless one", async () => {
    const page = await openPage(`${await serveApp()}#/bdd`, { permissions: ["clipboard-read", "clipboard-write"] });
    await drawn(page);
    const text = "\uFEFFp cnf 1000 1\r\nc p show 1 2 0\r\nc p weight 1 0.25 0\r\nc p weight -1 0.75 0\r\n1 2 0\r\n";
    await drop(page, "wide.cnf", text);
    await page.getByText("Exactly, in 301 digits").waitFor();
    expect(await page.locator(".figure").allTextContents()).toEqual(["≈ 8.04 × 10³⁰⁰", "3", "1.25"]);
    await button(page, /^Copy: Solutions/).click();
    await status(page, "Copied");
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe(String(3n << 998n));

    await page.getByLabel("Order by name").uncheck();
    await drawn(page);
    expect(await page.locator(".subject").textContent()).toBe("wide.cnf");
    await choose(page, "bad.cnf", "p cnf 2 1\n1 3 0\n");
    await alert(page, /bad.cnf: line 2/);
    await drawn(page);
    await expectPresentable(page, "bdd-file");

    const random = new Random(1);
    const literal = () => (1 + random.below(300)) * (random.below(2) ? 1 : -1);
    const clauses = Array.from({ length: 900 }, () => `${literal()} ${literal()} ${literal()} 0\n`);
    await choose(page, "hard.cnf", `p cnf 300 900\n${clauses.join("")}`);
    await status(page, "Building");
    await page.getByRole("link", { name: "Queens" }).click();
    await page.getByRole("heading", { name: "Queens" }).waitFor();
    await page.getByRole("link", { name: "BDD" }).click();
    await status(page, "Building");
    await button(page, "Stop").click();
    await page.locator(".grip").first().locator("..").getByRole("button").last().click();
    await status(page, "to level 2");
    expect(await page.locator(".subject").textContent()).toBe("wide.cnf");

    // A saved diagram of x0 ^ x1 ^ x2. With 197 free variables below them, its nodes have sums of 60 digits.
    const levels = Array.from({ length: 200 }, (_, i) => i).join(" ");
    await choose(page, "parity.bdd.gz", gzipSync(`5 200\n${levels}\n2 2 0 1\n3 2 1 0\n4 1 2 3\n5 1 3 2\n6 0 4 5\n`));
    await page.getByText("Solutions over 200 variables").waitFor();
    await drawn(page);
    await page.getByRole("group", { name: "Counting" }).getByRole("button", { name: "End" }).click();
    await page.locator(".sum", { hasText: "×10⁵⁹" }).nth(4).waitFor();
    expect(await page.locator(".drawing svg").evaluate(overprintedSums)).toEqual([]);

    // Each pair of 15 variables has a variable of its own, so every order gives a large diagram.
    const pairs = Array.from({ length: 15 }, (_, a) => Array.from({ length: a }, (_, b) => [a + 1, b + 1])).flat();
    const paired = pairs.map(([a, b], i) => `${a} ${b} ${16 + i} 0\n-${a} -${b} -${16 + i} 0\n`);
    await choose(page, "split.cnf", `p cnf 120 210\n${paired.join("")}`);
    await page.getByText("Counted without a diagram").waitFor();
    await page.getByText("Solutions over 120 variables").waitFor();
    expect(await button(page, "Sift").count()).toBe(0);

    await drop(page, "huge.cnf", 20_000_001);
    await alert(page, "limit of 20 MB");
  });

  it("narrows down the tic-tac-toe wins, without loading the diagram layout, and takes files dropped there", async () => {
    const page = await openPage(await serveApp());
    const workers = [];
    page.on("worker", (worker) => workers.push(worker.url()));
    await page.evaluate("location.hash = '/bdd/tictactoe'");
    await status(page, "444 boards and 47,952 games left");
    for (const choice of ["5 x", "1 o", "2 empty"]) {
      const square = button(page, new RegExp(`^Square ${choice}`));
      const promised = (await square.getAttribute("aria-label")).split("leaves ")[1];
      await square.press("Enter");
      await status(page, new RegExp(`^${promised} and`));
    }
    await status(page, new RegExp(`^${await page.locator(".boards svg").count()} boards`));
    await expectPresentable(page, "bdd-tictactoe");
    await button(page, "Unset all").click();
    await status(page, "444 boards");
    expect(workers.join()).toMatch(/wins/);
    expect(workers.join()).not.toMatch(/layout/);

    await button(page, /^Square 5 x/).click();
    await drop(page, "adder.bench", example("adder.bench"));
    await status(page, "5 nodes");
    await page.getByLabel("Output").selectOption("carry_out");
    await status(page, "4 nodes");
    await page.reload();
    await status(page, "4 nodes");
    expect(await page.locator(".subject").textContent()).toBe("adder.bench");
    await drop(page, "cooling.xml", example("cooling.xml"));
    await status(page, "0.00616747");
    await drawn(page);
    await expectPresentable(page, "bdd-fault-tree");
    await page.getByRole("link", { name: "Tic-tac-toe" }).click();
    expect(await button(page, /^Square 5 x/).getAttribute("aria-pressed")).toBe("true");
  });
});
