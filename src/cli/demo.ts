/** `abax demo`: a real answer to each of the four jobs, a short tournament, and the two reports. */
import { bddDemo } from "./bdd/demo.js";
import { boardDemo } from "./board/demo.js";
import type { DemoOptions, DemoSection } from "./demo-section.js";
import { mancalaDemo } from "./mancala/demo.js";
import { maxsumDemo } from "./maxsum/demo.js";
import { printResult } from "./output.js";
import { tournamentDemo } from "./tournament/demo.js";

export async function demo(options: DemoOptions): Promise<void> {
  const print = (text: string): void => {
    if (!options.json) console.log(text);
  };
  const results: Record<string, object> = {};
  const files: string[] = [];
  async function show<Section extends DemoSection>(
    key: string,
    title: string,
    run: () => Section | Promise<Section>,
  ): Promise<Section> {
    const heading = `${Object.keys(results).length + 1}. ${title}`;
    print(`${heading}\n${"=".repeat(heading.length)}\n`);
    const section = await run();
    print(`${section.text}\n`);
    results[key] = section.data;
    files.push(...section.files);
    return section;
  }

  const { study } = await show("maxsum", "Maximum subsequence sum", () => maxsumDemo(options.out));
  await show("board", "The queens board", boardDemo);
  await show("bdd", "Counting with binary decision diagrams", bddDemo);
  await show("mancala", "Mancala2003", mancalaDemo);
  await show("tournament", "A Mancala tournament", () => tournamentDemo(options));
  // Loaded last, so that the first answer does not wait for the PDF library.
  await show("reports", "The reports", async () => (await import("./report/reports.js")).reportsDemo(options, study));
  printResult(options, { ...results, files }, () => `Files written:\n${files.map((file) => `  ${file}`).join("\n")}`);
}
