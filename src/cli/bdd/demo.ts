import { tictactoe, warmup } from "../../bdd/puzzles/index.js";
import type { DemoSection } from "../demo-section.js";
import { warmupText, winsText } from "./text.js";

export function bddDemo(): DemoSection {
  const wins = tictactoe(7);
  const full = warmup();
  return {
    text: `${winsText(wins)}\n\n${warmupText(full)}`,
    data: { tictactoe: wins, warmup: { ties: full.ties, xWins: full.xWins } },
    files: [],
  };
}
