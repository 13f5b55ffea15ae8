/**
 * `npm run bench -- strength [--positions N]`: how often the engine's move keeps a Kalah position's exact value.
 * With `--cmancala PATH` or `--weights FILE`, and `--games N`: a match instead.
 */
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { playCMancala } from "./cmancala-match.js";
import { countExactMoves } from "./exact-moves.js";
import { playTrained } from "./trained-match.js";

const { cmancala, weights, games, positions, seed } = new Command()
  .option("--cmancala <path>", "play this executable of LifesLight/CMancala")
  .option("--weights <file>", "play the engine with these weights against the engine without")
  .option("--games <n>", "games of the match", integer(2, 10_000), 200)
  .option("--positions <n>", "positions to solve", integer(1, 10_000), 100)
  .option("--seed <n>", "fixes the openings and positions", integer(0, Number.MAX_SAFE_INTEGER), 1)
  .parse()
  .opts<{ cmancala?: string; weights?: string; games: number; positions: number; seed: number }>();

if (cmancala !== undefined) console.log(await playCMancala(cmancala, { games, seed }));
else if (weights !== undefined) console.log(await playTrained(weights, { games, seed }));
else console.log(await countExactMoves(positions, seed));
