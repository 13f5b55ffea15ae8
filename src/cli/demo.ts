/** `abax demo`: a real answer to each of the four jobs, and a short tournament. */
import { bddDemo } from "./bdd/demo.js";
import { boardDemo } from "./board/demo.js";
import type { DemoSection } from "./demo-section.js";
import { mancalaDemo } from "./mancala/demo.js";
import { maxsumDemo } from "./maxsum/demo.js";
import type { CommonOptions } from "./options.js";
import { printResult } from "./output.js";
import { tournamentDemo } from "./tournament/demo.js";

export interface DemoOptions extends CommonOptions {
  out: string;
}

interface Job {
  key: string;
  title: string;
  run: (options: DemoOptions) => DemoSection | Promise<DemoSection>;
}

const JOBS: Job[] = [
  { key: "maxsum", title: "Maximum subsequence sum", run: ({ out }) => maxsumDemo(out) },
  { key: "board", title: "The queens board", run: boardDemo },
  { key: "bdd", title: "Counting with binary decision diagrams", run: bddDemo },
  { key: "mancala", title: "Mancala2003", run: mancalaDemo },
  { key: "tournament", title: "A Mancala tournament", run: tournamentDemo },
];

export async function demo(options: DemoOptions): Promise<void> {
  const say = (text: string): void => void (options.json || console.log(text));
  const results: Record<string, object> = {};
  const files: string[] = [];
  for (const [index, { key, title, run }] of JOBS.entries()) {
    const heading = `${index + 1}. ${title}`;
    say(`${heading}\n${"=".repeat(heading.length)}\n`);
    const section = await run(options);
    say(`${section.text}\n`);
    results[key] = section.data;
    files.push(...section.files);
  }
  printResult(options, { ...results, files }, () => `Files written:\n${files.map((file) => `  ${file}`).join("\n")}`);
}
