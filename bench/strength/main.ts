/**
 * `npm run bench -- strength [--positions N]`: how often the engine's move keeps a Kalah position's exact value.
 * With `--cmancala PATH` or `--weights FILE`, and `--games N`: a match instead.
 */
import { Command, Option } from "commander";
import { integer } from "../../src/cli/options.js";
import { makeRules } from "../../src/mancala/index.js";
import { playCMancala, playCMancalaPerfectly } from "./cmancala-match.js";
import { countExactMoves } from "./exact-moves.js";
import { playTrained } from "./trained-match.js";

interface Options {
  cmancala?: string;
  rules: "kalah" | "avalanche";
  stones: number;
  perfect?: boolean;
  weights?: string;
  games: number;
  positions: number;
  seed: number;
}

const { cmancala, rules, stones, perfect, weights, games, positions, seed } = new Command()
  .option("--cmancala <path>", "play this executable of LifesLight/CMancala")
  .addOption(
    new Option("--rules <preset>", "the game against CMancala").choices(["kalah", "avalanche"]).default("kalah"),
  )
  .option("--stones <n>", "stones in each bowl against CMancala", integer(1, 6), 6)
  .option("--perfect", "let the solver play CMancala, in place of the engine")
  .option("--weights <file>", "play the engine with these weights against the engine without")
  .option("--games <n>", "games of the match", integer(2, 10_000), 200)
  .option("--positions <n>", "positions to solve", integer(1, 10_000), 100)
  .option("--seed <n>", "fixes the openings and positions", integer(0, Number.MAX_SAFE_INTEGER), 1)
  .parse()
  .opts<Options>();

if (cmancala !== undefined) {
  const play = perfect ? playCMancalaPerfectly : playCMancala;
  console.log(await play(cmancala, makeRules({ preset: rules, stones }), { games, seed }));
} else if (weights !== undefined) console.log(await playTrained(weights, { games, seed }));
else console.log(await countExactMoves(positions, seed));
