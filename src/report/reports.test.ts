import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { pdfPages, pdfText } from "../../test/support/pdf.js";
import { hasProgram } from "../../test/support/programs.js";
import { Board } from "../board/index.js";
import { lastNameOf, prepareAuthor } from "./pdf/author.js";
import { checkBoard } from "./board/checks.js";
import { renderBoardReport } from "./board/document.js";
import { renderCover } from "./hand-in/cover.js";
import { Fonts } from "./pdf/fonts.js";
import { describeMachine, gigahertzIn } from "./machine.js";
import { renderSumsReport } from "./sums/document.js";

const fonts = new Fonts();
const author = (details) => prepareAuthor({ date: "1 May", ...details }, fonts);
const widest = { name: "W".repeat(100), course: "W".repeat(100), date: "W".repeat(100) };
const machine = { processor: "Test CPU", cores: 4, gigahertz: 0, memoryBytes: 2 ** 33, software: "Node.js" };
const fit = (law, ...alsoFits) => ({ law, alsoFits, exponent: { value: 1, low: 0.9, high: 1.1 } });

test.each([
  ["Ada Lovelace", "Lovelace"],
  ["  Martin Luther King, Jr. ", "King"],
  ["Ada Lovelace, Ph.D.", "Lovelace"],
  ["King Jr., Martin Luther", "King"],
  ["Md Rahman", "Rahman"],
  ["García Márquez, Gabriel", "GarcíaMárquez"],
  ["Ann O'Neil-Smith (she/her)", "ONeil-Smith"],
  ["Zoe Bronte\u0308", "Brontë"],
  ["A ../../b\\c:*?", "bc"],
  [`A ${"я".repeat(90)}`, "я".repeat(40)],
])("the last name of %j is %j", (name, last) => expect(lastNameOf(name)).toBe(last));

test.each([
  [{ name: " " }, /the name is empty/],
  [{ course: "x".repeat(101) }, /the course is over the limit/],
  [{ sources: ["a", "算法"] }, /U\+7B97\) in source 2/],
  [{ name: "דוד לוי" }, /right-to-left/],
])("%j is refused", (details, message) => expect(() => author(details)).toThrow(message));

test("a clock speed is given only when there is one", () => {
  expect(describeMachine(machine)).toContainEqual(["Clock speed", "not reported"]);
  expect(describeMachine({ ...machine, gigahertz: 2.4 })).toContainEqual(["Clock speed", "2.40 GHz"]);
  expect(gigahertzIn("model\t\t: 1\ncpu MHz\t\t: 2445.414\ncache size\t: 512 KB")).toBeCloseTo(2.445414);
  expect(gigahertzIn("BogoMIPS\t: 50.00")).toBe(0);
});

describe.runIf(hasProgram("pdftotext", "poppler-utils"))("the documents", () => {
  const LAWS = ["n^3", "n^2", "n log n", "n"];
  /** At n = 8 and n = 1,024. */
  const ADDITIONS = [
    [120, 179_481_600],
    [36, 524_800],
    [31, 11_263],
    [8, 1024],
  ];

  /** The five lines as they are printed, so a line that wraps shows as two. */
  async function lastLines(timeFit, change = {}) {
    const fits = LAWS.map((law, i) => ({ algorithm: `maxSubSum${i + 1}`, time: timeFit(law), additions: fit(law) }));
    const runs = [8, 1024].flatMap((n, size) =>
      fits.map(({ algorithm }, i) => ({ algorithm, n, result: 5, additions: ADDITIONS[i][size], seconds: 1.23e-8 })),
    );
    Object.assign(runs[1], change);
    runs[6].seconds /= 2;
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="500"></svg>';
    const pages = pdfPages(
      await renderSumsReport(author(widest), machine, { runs, fits, charts: { time: svg, additions: svg } }),
    );
    expect(pages).toHaveLength(2);
    expect(pages[0].match(/A\. The problem(.*)B\. The machine/s)[1].match(/\.\s/g)).toHaveLength(2);
    expect(pages[0].replace(/\s+/g, " ")).toContain("Below n = 1,024, maxSubSum3 is slower");
    expect(pages[1]).toMatch(/Time, µs.* 0\.0123 /s);
    return pages[1].match(/as expected\?\s+(.*?)\s+Maximum subsequence sum ·/s)[1].split(/\s*\n\s*/);
  }

  const withSlope = (value) => ({ ...fit("n^4"), exponent: { value, low: value, high: value } });

  test.each([
    ["Yes", "Its times grow the same way.", (law) => fit(law)],
    ["Yes", "Times fit n² log n too, so the counts decide.", (law) => fit("unclear", law, "n^2 log n")],
    ["Yes", "Times fit other laws too, so the counts decide.", (law) => fit("unclear", "1", "log n", law)],
    ["Yes", "Times fit no law, so the counts decide.", () => fit("none")],
    ["Partly", "Times rise less, likely from a call’s fixed cost.", () => withSlope(0.5)],
    ["Partly", "Times rise more, likely from caches or load.", () => withSlope(4)],
  ])("the sums report gives its reasons in five lines: %s. %s", async (answer, remark, timeFit) => {
    expect(await lastLines(timeFit)).toEqual([
      expect.stringMatching(`^${answer}: .*each count equals its formula`),
      `maxSubSum1 is n³ because three nested loops sum each range anew. ${remark}`,
      `maxSubSum2 is n² because two nested loops add once per range. ${remark}`,
      `maxSubSum3 is n log n because log n levels each add n values. ${remark}`,
      `maxSubSum4 is n because one loop adds each value once. ${remark}`,
    ]);
  });

  test("the sums report says no to a wrong sum or a wrong count", async () => {
    expect((await lastLines(fit, { result: 6 }))[0]).toMatch(/^No: .* different sums at n = 8/);
    const [answer, , second] = await lastLines(fit, { additions: 37 });
    expect(answer).toMatch(/^No: /);
    expect(second).toBe("maxSubSum2 is not as expected: at n = 8 it made 37 additions, where its analysis gives 36.");
  });

  test("the board report shows a faulty board's failures, in half a page", async () => {
    const checks = checkBoard(1, (size, options) => new Board(size, { ...options, blocking: false }));
    const growth = [
      { name: "find", expected: "log n", seconds: [1, 4, 16, 64, 256, 900] },
      { name: "moveTo", expected: "log n", seconds: [1, 2, 3, 4, 5, 6] },
    ];
    const pdf = await renderBoardReport(author(widest), machine, { seed: 1, checks, growth });
    const pages = pdfPages(pdf);
    expect(pages).toHaveLength(2);
    expect(pages[0]).toMatch(/refuses to pass another player +[\d,]+ +[\d,]+ FAILED/);
    expect(pages[1]).toMatch(/^\s*C\. Design.*Real pages hold 64/s);
    expect(pages[1].replace(/\s+/g, " ")).toMatch(
      /× 900 n log n.*× 6.0 log n log n.*log n rises × 2.3, n rises × 1,024.*not as expected for find\./,
    );
    const words = pdfText(pdf, "-bbox");
    const [, top] = words.match(/yMin="([\d.]+)"[^>]*>Testing</);
    const [, bottom] = words.match(/yMax="([\d.]+)">FAILED\.</);
    expect(bottom - top).toBeLessThan((792 - 100) / 2);
  });

  test("the cover holds many sources on one page, or says that it cannot", async () => {
    const sources = (count) => Array.from({ length: count }, (_, i) => `Book ${i + 1}`);
    const pages = pdfPages(await renderCover(author({ name: "Ada", course: "CS", sources: sources(28) })));
    expect(pages).toEqual([expect.stringContaining("Book 28")]);
    await expect(renderCover(author({ sources: sources(50) }))).rejects.toThrow(/do not fit/);
  });

  test("a font of one's own supplies what the built-in one lacks", async () => {
    const details = { name: "Иван 𝒜", date: "1 May" };
    expect(() => author(details)).toThrow(expect.objectContaining({ code: "missing-glyph" }));
    const own = new Fonts(createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuMathTeXGyre.ttf"));
    expect(pdfText(await renderCover(prepareAuthor(details, own)))).toMatch(/Иван\s+𝒜/u);
  });
});
