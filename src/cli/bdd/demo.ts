import { wins } from "../../bdd/puzzles/tictactoe.js";
import { warmup } from "../../bdd/puzzles/warmup.js";
import type { DemoSection } from "../demo-section.js";
import { warmupText, winsText } from "./text.js";

export function bddDemo(): DemoSection {
  const tictactoe = wins(7);
  const full = warmup();
  return {
    text: `${winsText(tictactoe)}\n\n${warmupText(full)}`,
    data: { tictactoe, warmup: { ties: full.ties, xWins: full.xWins } },
    files: [],
  };
}
