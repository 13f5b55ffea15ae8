/**
 * `npm run bench -- strength [--positions N]`: how often the engine's move keeps a Kalah position's exact value.
 * With `--cmancala PATH [--games N]`: a match against that program instead.
 */
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { playCMancala } from "./cmancala-match.js";
import { countExactMoves } from "./exact-moves.js";

const { cmancala, games, positions, seed } = new Command()
  .option("--cmancala <path>", "the executable of LifesLight/CMancala")
  .option("--games <n>", "games of the match", integer(2, 10_000), 200)
  .option("--positions <n>", "positions to solve", integer(1, 10_000), 100)
  .option("--seed <n>", "fixes the openings and positions", integer(0, Number.MAX_SAFE_INTEGER), 1)
  .parse()
  .opts<{ cmancala?: string; games: number; positions: number; seed: number }>();

console.log(
  cmancala === undefined ? await countExactMoves(positions, seed) : await playCMancala(cmancala, games, seed),
);
